format: 1
name: Life
about: Pick a career, drive round the board, and be the first to a million without going broke.
players: {names: [red, blue, green, yellow, orange, purple], count: 2..6, default: 4}
board:
  layout: |
    3   4   5   6   7   8      9      10  11  12  13
    2   .   .   .   .   .      .      .   .   .   14
    1   1   1   B8  B7  B6     B5     B4  B3  .   15
    36  .   A3  A2  A1  Start  Start  B1  B2  .   16
    35  .   .   .   .   .      .      .   .   .   17
    34  .   .   .   .   .      .      .   .   .   18
    33  .   .   .   .   .      .      .   .   .   19
    32  .   .   .   .   .      .      .   .   .   20
    31  30  29  28  27  26     25     24  23  22  21
  routes:
    road:
      career: [Start, A1..A3, 1..36, 1]
      college: [Start, B1..B8, 1..36, 1]
pieces:
  car:
    token: true
    per: player
    look: ▲
    picture: |
      ....######....
      ...#oo##oo#...
      ..#ooo##ooo#..
      ##############
      ##############
      .#xxx####xxx#.
      ..xxx....xxx..
tables:
  lanes: [career, college]
  jobs: |
    job       | lane    | salary | bonus
    mechanic  | career  | 80,000 | 0
    chef      | career  | 65,000 | 50,000
    musician  | career  | 45,000 | 110,000
    doctor    | college | 95,000 | 0
    architect | college | 80,000 | 50,000
    inventor  | college | 60,000 | 110,000
  assets: |
    asset     | price   | worth   | only_one
    insurance | 20,000  | 0       | yes
    house     | 200,000 | 280,000 | yes
    shares    | 100,000 | 100,000 | no
  squares: |
    cell  | label             | effect     | amount  | asset     | stop
    Start | Start             |            |         |           |
    A1    | First tips        | collect    | 5,000   |           |
    A2    | Work clothes      | pay        | 5,000   |           |
    A3    | Insurance stall   | offer      |         | insurance |
    B1    | Textbooks         | pay        | 5,000   |           |
    B2    | Essay prize       | collect    | 20,000  |           |
    B3    | Treat the class   | give       | 2,000   |           |
    B4    | Summer work       | collect    | 10,000  |           |
    B5    | Laptop stolen     | mishap     | 10,000  |           |
    B6    | Sell your notes   | take       | 2,000   |           |
    B7    | Field trip        | pay        | 10,000  |           |
    B8    | Graduation        | graduation |         |           | yes
    1     | Payday            | payday     |         |           | yes
    2     | Insurance office  | offer      |         | insurance |
    3     | Rush order        | bonus      |         |           |
    4     | Share issue       | offer      |         | shares    |
    5     | Dented bumper     | mishap     | 30,000  |           |
    6     | Birthday          | take       | 10,000  |           |
    7     | House for sale    | offer      |         | house     |
    8     | Dentist           | pay        | 20,000  |           |
    9     | Stock tip         | offer      |         | shares    |
    10    | Glowing review    | bonus      |         |           |
    11    | Kitchen fire      | mishap     | 70,000  |           |
    12    | Quiz champion     | collect    | 40,000  |           |
    13    | Payday            | payday     |         |           | yes
    14    | Open house        | offer      |         | house     |
    15    | Host a feast      | give       | 10,000  |           |
    16    | Big client        | bonus      |         |           |
    17    | Insurance agent   | offer      |         | insurance |
    18    | Back taxes        | pay        | 60,000  |           |
    19    | Back a start-up   | offer      |         | shares    |
    20    | Attic treasure    | collect    | 60,000  |           |
    21    | Flash flood       | mishap     | 120,000 |           |
    22    | Wedding gifts     | take       | 15,000  |           |
    23    | Trade award       | bonus      |         |           |
    24    | Long holiday      | pay        | 30,000  |           |
    25    | Payday            | payday     |         |           | yes
    26    | Market dip        | offer      |         | shares    |
    27    | Tax refund        | collect    | 30,000  |           |
    28    | Busy season       | bonus      |         |           |
    29    | Lawsuit           | mishap     | 150,000 |           |
    30    | House auction     | offer      |         | house     |
    31    | Lost a bet        | give       | 15,000  |           |
    32    | Broker calls      | offer      |         | shares    |
    33    | Inheritance       | collect    | 100,000 |           |
    34    | Overseas contract | bonus      |         |           |
    35    | School fees       | pay        | 50,000  |           |
    36    | Garage sale       | take       | 5,000   |           |
state:
  cash: {per: player}
  debt: {per: player}
  lane: {per: player, type: lane}
  job: {per: player, type: job}
  owns: {per: [player, asset], type: 0..1000}
  bankrupt: set of player
define:
  note: 20_000
  credit_limit: 120_000
  square: car[mover]
  instalment: min(note, debt[mover])
  may_buy(asset): cash[mover] >= asset.price and not (asset.only_one and owns[mover][asset] > 0)
  bill(player, amount): |
    if cash[player] < amount:
      let loan = (amount - cash[player] + note - 1) // note * note
      say("{player} is short, and must borrow {loan}.")
      cash[player] += loan
      debt[player] += loan
      if debt[player] > credit_limit:
        bankrupt |= player
    cash[player] -= amount
  richest: joint_highest(score, among=players - bankrupt)
score: cash[player] + sum(owns[player][asset] * asset.worth for asset in assets) - debt[player]
display:
  colour: green
  spinner: spun
  each_move:
    choose: '"a job at once" if way == career else "a better job later, and a debt of 40,000"'
    job: salary {choice.salary}, bonus {choice.bonus}
    buy: "{square.asset} for {square.asset.price}"
    borrow: a note of {note}
    repay: instalment
  label: cell.label
  note: >
    "+{cell.amount}" if cell.effect == collect
    else "+{cell.amount} from each" if cell.effect == take
    else "-{cell.amount}" if cell.effect == pay
    else "-{cell.amount} to each" if cell.effect == give
    else "-{cell.amount} if uninsured" if cell.effect == mishap
    else "{cell.asset} for sale" if cell.effect == offer
    else "bonus" if cell.effect == bonus else "STOP" if cell.stop else ""
  tints:
    gold: "[cell for cell in cells if cell.stop]"
    lime: "[cell for cell in cells if cell.effect in [collect, bonus, take]]"
    pink: "[cell for cell in cells if cell.effect in [pay, mishap, give]]"
    sky: "[cell for cell in cells if cell.effect == offer]"
  each_player:
    cash: cash[player]
    debt: debt[player]
    job: job[player]
    owns: "[asset for asset in assets - shares if owns[player][asset] > 0]"
    shares: '"{owns[player][shares]}" if owns[player][shares] > 0 else ""'

rules:
  constitutive:
    cars:
      text: Each player is a car, which begins on Start with 10,000 in cash. Cars may share a square.
      setup: |
        car = Start
        cash = 10_000
    lanes:
      text: >
        Your first turn opens with the choice of a lane. A career starts with a job at once;
        college starts with a debt of 40,000.
      move: choose(way in lanes)
      when: lane[mover] == none
      notation: "{way}"
      prompt: Choose a career or college
      do: |
        lane[mover] = way
        if way == career:
          ask(job)
        else:
          debt[mover] = 40_000
        again()
    the-wheel:
      text: The wheel gives 1 to 10. Drive that many squares, but halt on the first STOP you enter.
      chance: spun(number in 1..10)
      do: |
        for _ in 1..number:
          car[mover] = next(square, road[lane[mover]])
          if square.stop:
            break
        say("{mover} drives to {square}, {square.label}.")
    squares:
      text: The square on which you halt takes effect. Squares that you pass do nothing.
      see: [collect, pay, mishap, bonus, give, take, offer, graduation, payday]
    collect:
      text: On a collect square, gain its amount.
      after: spun
      when: square.effect == collect
      do: |
        say("{mover} collects {square.amount}.")
        cash[mover] += square.amount
    pay:
      text: On a pay square, you have a bill for its amount.
      after: spun
      when: square.effect == pay
      do: |
        say("{mover} pays {square.amount}.")
        bill(mover, square.amount)
    mishap:
      text: A mishap is a bill for its amount, unless you are insured. Insurance is never used up.
      after: spun
      when: square.effect == mishap
      do: |
        if owns[mover][insurance] == 0:
          say("{mover} has no insurance, and pays {square.amount}.")
          bill(mover, square.amount)
        else:
          say("{mover} is insured, and pays nothing.")
    bonus:
      text: On a bonus square, gain your job's bonus.
      after: spun
      when: square.effect == bonus
      do: |
        if job[mover].bonus == 0:
          say("{mover} gains nothing, since the job of {job[mover]} has no bonus.")
        else:
          say("{mover} gains a bonus of {job[mover].bonus}.")
        cash[mover] += job[mover].bonus
    give:
      text: On a give square, pay its amount to each other player, as one bill.
      after: spun
      when: square.effect == give
      do: |
        say("{mover} pays {square.amount} to each other player.")
        bill(mover, square.amount * count(others))
        cash[others] += square.amount
    take:
      text: On a take square, each other player has a bill for its amount, which goes to you.
      after: spun
      when: square.effect == take
      do: |
        say("Each other player pays {mover} {square.amount}.")
        for player in others:
          bill(player, square.amount)
          cash[mover] += square.amount
    offer:
      # It is too late to borrow on seeing an offer.
      text: If you have the price of what a square offers, and may own one more, buy it or decline.
      after: spun
      when: square.effect == offer
      do: |
        if may_buy(square.asset):
          say("{mover} may buy the {square.asset} for {square.asset.price}.")
          ask([buy, decline])
        elif square.asset.only_one and owns[mover][square.asset] > 0:
          say("{mover} owns the {square.asset} already, so nothing happens.")
        else:
          say("{mover} cannot afford the {square.asset}, at {square.asset.price}.")
    buying:
      text: To buy, pay the price in cash. Assets never run out, and cannot be sold.
      move: buy
      prompt: Buy the {square.asset} for {square.asset.price}
      told: "{mover} buys the {square.asset} for {square.asset.price}."
      do: |
        cash[mover] -= square.asset.price
        owns[mover][square.asset] += 1
    declining:
      text: You may decline an offer.
      move: decline
    graduation:
      text: On graduating, choose a job.
      after: spun
      when: square.effect == graduation
      do: |
        say("{mover} graduates, and may now choose a job.")
        ask(job)
    payday:
      text: >
        On a payday, gain your salary and 25,000 for each lot of shares. Your debt then grows by a
        tenth, rounded down.
      after: spun
      when: square.effect == payday
      do: |
        say("{mover} is paid a salary of {job[mover].salary}.")
        if owns[mover][shares] > 0:
          say("The shares pay {25_000 * owns[mover][shares]}.")
        if debt[mover] >= 10:
          say("Interest adds {debt[mover] // 10} to the debt.")
        cash[mover] += job[mover].salary + 25_000 * owns[mover][shares]
        debt[mover] += debt[mover] // 10
    bills:
      text: >
        A bill is paid in full, from cash. If you are short you first borrow the fewest notes that
        cover it, and if that takes your debt past the credit limit you are bankrupt.
      see: bill
    net-worth:
      text: Your net worth is your cash, plus the worth of your assets, less your debt.
      see: score
    bankruptcy:
      text: The game ends when anyone is bankrupt. The richest of the rest wins; ties share.
      end: any(bankrupt)
      told: A bill has left {bankrupt} bankrupt, and the richest of the rest wins.
      winner: richest
    a-million:
      text: The game ends when anyone is worth a million. The richest who is not bankrupt wins.
      end: any(score(player) >= 1_000_000 for player in players)
      told: A net worth has reached a million.
      winner: richest
  operational:
    borrowing:
      text: >
        Before spinning you may borrow notes of 20,000, up to a debt of 120,000, unless you have
        repaid in this turn.
      move: borrow
      when: lane[mover] != none
      require: debt[mover] + note <= credit_limit and not played(repay)
      do: |
        cash[mover] += note
        debt[mover] += note
        again()
    repaying:
      text: >
        Before spinning you may repay a note, or your whole debt if that is less, from your cash,
        unless you have borrowed in this turn.
      move: repay
      when: lane[mover] != none
      require: 0 < instalment <= cash[mover] and not played(borrow)
      do: |
        cash[mover] -= instalment
        debt[mover] -= instalment
        again()
    jobs:
      text: Choose one of the three jobs of your lane, for good. Players may share a job.
      move: job(choice in jobs)
      told: "{mover} takes the job of {choice}, at a salary of {choice.salary}."
      require: choice.lane == lane[mover]
      do: job[mover] = choice
    spinning:
      text: When you have done with the bank, spin. Any choice that the square asks for ends your turn.
      move: spin
      when: lane[mover] != none
      do: ask(spun)
    players:
      text: The game is for two to six players.
      seats: 2..6
  implicit:
    ten-squares:
      text: No car goes more than ten squares in a turn.
      after: spun
      invariant: any(square == next(before(square), road[lane[mover]], n) for n in 1..10)
    one-square:
      text: A car is always on exactly one square, and only its own driver moves it.
      invariant: square != none and all(car[player] == before(car[player]) for player in others)
    one-effect:
      text: Each square has only one effect.
      see: squares
    no-overdraft:
      text: Nobody's cash or debt is ever below nothing.
      invariant: all(cash[player] >= 0 and debt[player] >= 0 for player in players)

examples:
  a stop square cuts a move short:
    play: career, job chef, spin, spun 10
    expect: car[red] == 1 and cash[red] == 75_000
  a graduate cannot take a career job:
    play: college, spin, spun 8
    legal: [job doctor, job architect, job inventor]
    refuse: {job chef: jobs}
  nobody borrows and repays in one turn:
    play: college, borrow
    refuse: {repay: repaying}
  a bill past the credit limit is ruin:
    set: |
      lane[red] = career
      job[red] = chef
      car[red] = 28
    play: spin, spun 1
    ending: bankruptcy
    winner: [blue, green, yellow]
  everyone begins by choosing a lane:
    legal: [career, college]
    expect: all(car[p] == Start and cash[p] == 10_000 and debt[p] == 0 for p in players)
  college begins in debt, with too little cash to repay:
    play: college
    expect: debt[red] == 40_000 and cash[red] == 10_000 and score(red) == -30_000
    legal: [borrow, spin]
  the wheel gives one to ten:
    play: college, spin
    odds: {spun 1: 1/10, spun 10: 1/10}
  each lane has its own squares, to collect or to pay:
    play: career, job chef, spin, spun 1, college, spin, spun 1
    expect: cash[red] == 15_000 and cash[blue] == 5_000 and to_move == green
  a gift is paid to each other player:
    play: college, spin, spun 3
    expect: cash[red] == 4_000 and cash[blue] == 12_000 and cash[yellow] == 12_000
  or taken from each:
    play: college, spin, spun 6
    expect: cash[red] == 16_000 and cash[blue] == 8_000 and cash[yellow] == 8_000
  whoever takes has no bill of their own, and so need not borrow:
    set: |
      lane[red] = career
      job[red] = chef
      car[red] = 21
      cash[red] = 0
    play: spin, spun 1
    expect: cash[red] == 45_000 and debt[red] == 0
  a mishap costs only the uninsured:
    set: owns[blue][insurance] = 1
    play: college, spin, spun 5, college, spin, spun 5
    expect: |
      cash[red] == 0 and debt[red] == 40_000
      cash[blue] == 10_000 and owns[blue][insurance] == 1
  a bonus depends on the job:
    play: career, job chef, spin, spun 4, career, job mechanic, spin, spun 1, college, spin, spun 1,
      college, spin, spun 1, spin, spun 2
    expect: car[red] == 3 and cash[red] == 125_000
  the exact price is enough to buy:
    set: cash[red] = 20_000
    play: career, job chef, spin, spun 3, buy
    expect: cash[red] == 0 and owns[red][insurance] == 1 and to_move == blue
  an offer needs the price in cash, and insurance is owned only once:
    set: |
      cash[red] = 19_999
      cash[blue] = 20_000
      owns[blue][insurance] = 1
    play: career, job chef, spin, spun 3, career, job chef, spin, spun 3
    expect: to_move == green
  more shares may always be bought, and count at their worth:
    set: |
      lane[red] = career
      car[red] = 3
      cash[red] = 100_000
      owns[red][shares] = 1
      owns[red][house] = 1
    play: spin, spun 1, buy
    expect: owns[red][shares] == 2 and score(red) == 480_000
  a payday adds salary and dividends, and a tenth of the debt:
    set: |
      owns[red][shares] = 2
      debt[red] = 40_009
    play: career, job chef, spin, spun 4
    expect: cash[red] == 125_000 and debt[red] == 44_009
  a bill borrows the fewest notes that cover it:
    set: |
      lane = career
      car = 4
      cash[blue] = 9_999
    play: spin, spun 1, spin, spun 1
    expect: |
      cash[red] == 0 and debt[red] == 20_000
      cash[blue] == 19_999 and debt[blue] == 40_000
  a loan up to the credit limit is not ruin, and a dollar more is:
    set: |
      lane = career
      car = 7
      debt[red] = 100_000
      debt[blue] = 100_001
      cash[green] = 10_001
    play: spin, spun 1, spin, spun 1
    expect: bankrupt == blue
    winner: green
  a bill that cash just covers ruins nobody, however deep in debt:
    set: |
      debt[red] = 130_000
      cash[red] = 5_000
    play: career, job chef, spin, spun 2
    expect: cash[red] == 0 and not any(bankrupt)
  the bankrupt cannot win, however rich:
    set: |
      lane[red] = career
      car[red] = 28
      owns[red][house] = 1
    play: spin, spun 1
    winner: [blue, green, yellow]
  a million wins:
    set: |
      cash[red] = 994_999
      cash[blue] = 995_000
    play: career, job chef, spin, spun 1, career, job chef, spin, spun 1
    ending: a-million
    winner: blue
  borrowing stops at the credit limit:
    play: college, borrow, borrow, borrow, borrow
    expect: cash[red] == 90_000 and debt[red] == 120_000
    legal: spin
  a last instalment may be less than a note:
    set: |
      lane[red] = college
      debt[red] = 20_001
      cash[red] = 20_001
    play: repay, repay
    expect: cash[red] == 0 and debt[red] == 0
    legal: spin
