format: 1
name: Sweep
window: {width: 640, height: 360}

symbols:
  angle: 45 # Degrees above the ground. ./sweep tries 50 of them.
  speed: 30 # Metres a second.
  drag: 0.2 # The share of its speed that the air takes each second.
