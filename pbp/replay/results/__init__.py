"""What a replay comes to: findings, questions and standings."""
