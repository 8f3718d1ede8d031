- id: small-refund
  messages: Refund 20
  standIns: [{ tool: refund }]
  expect:
    calls: { tool: refund, arguments: { amount: 20 } }
- id: greeting
  messages: Hello <img src=x>
  expect:
    contains: welcome
    rubric: It is polite.
