"""The live table: the same sheets, calls and answers, with the copying done by relays."""
