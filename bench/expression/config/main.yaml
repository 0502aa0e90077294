scene:
  Main:
    symbols:
      t: = 10 + time
    children:
      wave:
        repeat: 100000
        symbols:
          speed: = 1 + 2 * random(index, 0)
          phase: = tau * random(index, 1)
          amp: = 0.5 + random(index, 2)
          y: = sin(t * speed + phase) * amp
