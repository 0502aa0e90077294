symbols: {edition: 0}
