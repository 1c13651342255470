"""A fight's screen: its audit, arranged for the templates."""
