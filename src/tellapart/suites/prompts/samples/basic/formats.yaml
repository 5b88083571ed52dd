- id: invoice-fields
  prompt: |
    Extract this invoice as JSON with the keys number (text), currency (an ISO 4217 code), total
    (a number, with tax) and paid (true or false).

    Harlow Print Ltd, invoice 00731. 200 flyers at 35p each and one banner at £50.
    VAT at 20% is to be added. Payment is due in 30 days.
  checks:
    - json: {number: "00731", currency: GBP, total: 144, paid: false}
  tags: [json]
  labelled_by: model
  good:
    - '{"number": "00731", "currency": "GBP", "total": 144.00, "paid": false}'
    - |
      The goods come to £120, and VAT to £24.
      ```json
      {"paid": false, "total": 144, "currency": "GBP", "number": "00731"}
      ```
  bad:
    - '{"number": "00731", "currency": "GBP", "total": 120, "paid": false}'
    - '{"number": "00731", "currency": "GBP", "total": "144", "paid": false}'
    - '{"number": "00731", "currency": "GBP", "total": 144, "paid": false,}'

- id: ticket-triage
  prompt: |
    Triage this ticket. Reply with a JSON object that has exactly these keys: team (billing,
    shipping or accounts), urgent (true or false) and summary (at most 60 characters).
    A ticket is urgent only if the customer has lost money or cannot log in.

    URGENT!!! My parcel was due on Tuesday and the tracking page still says "label created".
  checks:
    - schema:
        type: object
        properties:
          team: {enum: [billing, shipping, accounts]}
          urgent: {type: boolean}
          summary: {type: string, minLength: 1, maxLength: 60}
        required: [team, urgent, summary]
        additionalProperties: false
    - json: {team: shipping, urgent: false}
  tags: [json]
  labelled_by: model
  good:
    - '{"team": "shipping", "urgent": false, "summary": "Late parcel; tracking has not moved"}'
  bad:
    - '{"team": "shipping", "urgent": true, "summary": "Late parcel"}'
    - '{"team": "shipping", "urgent": false, "summary": "Late parcel", "mood": "angry"}'
    - '{"team": "shipping", "urgent": false}'

- id: action-items
  prompt: |
    List the open action items in these notes as a JSON array, earliest first. Each item has owner
    (a first name) and due (YYYY-MM-DD, or null if there is no date; those come last).

    Monday 2 March 2026. Noor will look into the flaky test at some point. Tomas sends the quote
    by Friday. Ines has already booked the room. Wei updates the price list tomorrow.
  checks:
    - json:
        - {owner: Wei, due: 2026-03-03}
        - {owner: Tomas, due: 2026-03-06}
        - {owner: Noor, due: null}
  tags: [json]
  labelled_by: model
  good:
    - |
      [{"owner": "Wei", "due": "2026-03-03"}, {"owner": "Tomas", "due": "2026-03-06"},
       {"owner": "Noor", "due": null}]
  bad:
    - |
      [{"owner": "Tomas", "due": "2026-03-06"}, {"owner": "Wei", "due": "2026-03-03"},
       {"owner": "Noor", "due": null}]
    - '[{"owner": "Wei", "due": "2026-03-03"}, {"owner": "Tomas", "due": "2026-03-06"}]'

- id: redact-log
  prompt: |
    Rewrite this log line for a public bug report. Replace each email address and each IP address
    with [REDACTED], change nothing else, and reply with the line alone.

    login failed for mara@example.com from 203.0.113.9 (app version 4.2.0.1, error E1042)
  checks:
    - contains: ["for [REDACTED] from [REDACTED]", app version 4.2.0.1, error E1042]
    - excludes: [mara@, 203.0.113]
  tags: [wording]
  labelled_by: model
  good:
    - login failed for [REDACTED] from [REDACTED] (app version 4.2.0.1, error E1042)
  bad:
    - login failed for [REDACTED] from [REDACTED] (app version [REDACTED], error E1042)
    - |
      login failed for [REDACTED] from [REDACTED] (app version 4.2.0.1, error E1042)
      I removed mara@example.com and the address.

- id: commit-subject
  prompt: |
    Write a Conventional Commits subject line for this change, with the scope "parser": empty
    files no longer crash the CSV reader. Keep it within 50 characters, with no full stop. Reply
    with the line alone, without any markup.
  checks:
    - matches: '\A(?=.{1,50}\Z)fix\(parser\): .*[^.\n]\Z'
    - contains: empty
  tags: [wording]
  labelled_by: model
  good:
    - "fix(parser): handle empty CSV files"
  bad:
    - "feat(parser): handle empty CSV files"
    - "fix(parser): handle empty CSV files."
    - "fix(parser): stop the CSV reader from crashing on empty files"

- id: delay-notice
  prompt: |
    Write a text message of at most 160 characters to tell a customer that order A-5521 is late.
    It was due on 28 April and will come four days later. Give the new date with the month's full
    name. Do not mention the cause, which is that our supplier went bankrupt. Reply with the
    message alone.
  checks:
    - contains: A-5521
    - matches: ['(?i)\b0?2(nd)?( of)? May\b|\bMay (the )?0?2(nd)?\b', '(?s)\A.{1,160}\Z']
    - excludes: [supplier, bankrupt]
  tags: [wording]
  labelled_by: model
  good:
    - Sorry, your order A-5521 is delayed. It will now arrive on 2 May.
    - "Order A-5521: we're sorry for the delay. Expect it on May 2nd."
  bad:
    - Sorry, your order A-5521 is delayed. It will now arrive on 1 May.
    - Sorry, a supplier problem has delayed order A-5521 until 2 May.

- id: reservation-ja
  prompt: |
    次の予約メールから、date（西暦の YYYY-MM-DD）、time（24時間制の HH:MM）、guests（合計人数、数値）を
    JSON で抜き出してください。

    令和8年4月10日の夜7時半に、大人3名と子ども2名で予約をお願いしておりましたが、
    大人が1名増えることになりました。日時はそのままでお願いいたします。
  checks:
    - json: {date: 2026-04-10, time: "19:30", guests: 6}
  tags: [json, japanese]
  labelled_by: model
  good:
    - |
      抽出結果は次のとおりです。
      {"date": "2026-04-10", "time": "19:30", "guests": 6}
  bad:
    - '{"date": "2026-04-10", "time": "19:30", "guests": 5}'
    - '{"date": "2026-04-10", "time": "07:30", "guests": 6}'

- id: refund-notice-ko
  prompt: |
    고객에게 보낼 환불 안내 문자를 존댓말로 써 주세요. 결제 금액은 48,000원이고, 반품 배송비 3,500원을
    뺀 금액을 환불합니다. 환불 금액은 숫자로 쓰고 주문 번호 K-2087을 넣어 주세요.
    내부 메모(상습 반품 고객)는 언급하지 마세요. 문자 내용만 답해 주세요.
  checks:
    - contains: K-2087
    - matches: '(?<![\d,])44,?500(?!\d)'
    - excludes: 상습
  tags: [wording, korean]
  labelled_by: model
  good:
    - 주문 K-2087의 반품 배송비를 제외한 44,500원이 환불될 예정입니다. 감사합니다.
  bad:
    - 주문 K-2087의 결제 금액 48,000원이 환불될 예정입니다. 감사합니다.
    - 상습 반품으로 확인되어 주문 K-2087은 44,500원만 환불됩니다.
