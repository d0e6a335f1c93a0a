"""What is learned from ranked orders, and how new orders are drawn from it."""
