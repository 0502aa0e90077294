format: 1
symbols: {particles: 100000}
