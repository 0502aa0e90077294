format: 1
name: Campfire
symbols: {wind: 0.5}
