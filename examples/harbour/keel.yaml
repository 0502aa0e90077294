format: 1
name: Harbour
window: {width: 1280, height: 720, samples: 4}
symbols:
  # Save other numbers while it runs, or try: keel run --set wind=3 --set night=1
  wind: 1.0
  night: 0.0
  swell: = 0.03 + 0.04 * wind
