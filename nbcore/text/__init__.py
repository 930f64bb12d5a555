"""What the text pipeline knows of writing: patterns, spellings, marks, stems and copies."""
