"""What is stored or shared: saves, links, backups, lists and posts."""
