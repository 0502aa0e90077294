window: {width: 640, height: 360}
