"""What each number in a sentence is: a face, a halving, a tally or a label's figure."""
