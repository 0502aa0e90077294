texts:
  Words: {entries: {hello: Hello}}

actor:
  Sign:
    params:
      Greeting: {paths: [symbols.text], translate: Words, default: hello}

scene:
  Main:
    children: {sign: Sign}
