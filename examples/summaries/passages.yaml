- id: outage
  text: >-
    On Tuesday morning the shop's checkout page failed for forty minutes. The team first suspected
    the payment provider, whose status page showed nothing. The cause turned out to be a certificate
    that had expired overnight. No orders were lost, because the baskets were kept. Certificates
    will now be renewed automatically.
  points:
    - Checkout was down for forty minutes.
    - An expired certificate caused it.
    - No orders were lost.
- id: library
  text: >-
    The town library closes on 3 March for repairs to its roof, which has leaked into the map room
    since autumn. It reopens in June. Until then, books can be returned at the town hall, and
    nobody will be fined for a late return. The reading group will meet in the café by the station.
  points:
    - The library is closed from 3 March until June.
    - Books can be returned at the town hall.
- id: 会議
  text: >-
    来週の定例会議は、会議室の工事のため火曜日から木曜日に変更します。開始時刻はいつもどおり十時です。
    資料は前日の正午までに共有フォルダーへ入れてください。欠席する方の連絡は不要です。
  points:
    - 会議は木曜日に変更された。
    - 資料は前日の正午までに出す。
