"""Highest Die: a rules engine and phone app for two small role-playing games."""
