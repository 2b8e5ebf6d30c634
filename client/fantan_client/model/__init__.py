"""What a player knows and may do. Both interfaces are built on it, and it knows neither."""
