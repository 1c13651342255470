"""The trained part of the reader: two small networks that turn clues into odds."""
