"""The rules of Tysiąc: the colour edition and the classic game."""
