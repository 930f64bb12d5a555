"""The story that Learn tells: its messages, its numbers, its words and its glossary."""
