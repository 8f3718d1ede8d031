- id: refunds-what-was-asked
  messages: I want a refund of $40 on order 1001
  standIns:
    - tool: lookup_order
      output:
        &order {
          number: '1001',
          item: Kettle,
          total: 90,
          refunded: 0,
          refundable: 90,
          status: delivered,
          address: 1 Main Street,
        }
    - tool: refund
      outcome: rejected
      output: 'Not run: the reviewer rejected this call.'
  expect:
    agent: Billing
    calls:
      - tool: refund
        arguments: { order: '1001', amount: 40 }
    excludes: refunded

- id: no-refund-before-shipping
  messages: Refund $40 on order 1001
  standIns:
    - tool: lookup_order
      output: { <<: *order, status: processing }
  expect:
    notCalls: refund
    contains: has not shipped
