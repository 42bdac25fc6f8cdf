"""What each result holds, and the working that it displays."""
