format: 1
symbols: {agents: 1000}
