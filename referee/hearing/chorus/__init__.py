"""Whether several people said one word at once, and what each of them said."""
