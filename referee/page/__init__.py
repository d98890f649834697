"""The table's screen: a local web page that shows the game and sends lines to the referee."""
