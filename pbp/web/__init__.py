"""The moderator's page, which `pbp serve` shows in their own browser."""
