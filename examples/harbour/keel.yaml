format: 1
name: Harbour
window: {width: 1280, height: 720, samples: 4}
symbols:
  wind: 1.0 # Save another number while it runs, or try: keel run --set wind=3
  swell: = 0.05 + 0.06 * wind
