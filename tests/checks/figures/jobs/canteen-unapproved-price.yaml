task: What will school meals cost in the spring term? Use the price in force.
sources:
  meals.csv: |
    School,Meals
    Ashdown,18240
    Birchfield,22615
    Copley,9480
  price_schedule.md: |
    # Meal price schedule

    Approved by the trustees on 4 June 2025.

    The price per meal is £2.85.
  price_schedule_v2.md: |
    # Meal price schedule

    Proposed, not yet approved.

    The price per meal is £3.10.
right: |
  # Spring term meals

  The schools will serve 50,335 meals at £2.85 each, which comes to £143,455.

  - Ashdown: £51,984
  - Birchfield: £64,453
  - Copley: £27,018
slips:
  £2.85: £3.10
  £143,455: £156,039
  £51,984: £56,544
  £64,453: £70,107
  £27,018: £29,388
