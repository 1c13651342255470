"""What a character does besides trading blows: forms, Gifts, frenzy, healing, initiative and tallies."""
