# yaml-language-server: $schema=../../../study/plans/plan.schema.json
name: fire-netcodes
title: "Fire: which netcode do people prefer?"
game: fire
report:
  measures: [completionS, drops]
  compare: { factor: netcode, primary: [overall] }

# Four groups fill the Latin square, so run a multiple of four.
groups: 12
order: latin
repeats: 2
# Practice is on a clean link under the paper's netcode, so that nobody is trained on Lagroom's.
practice: { trials: 1, netcode: reference }
conditions:
  - name: everyday, $netcode
    factors: { link: everyday, netcode: [reference, adaptive] }
    preset: wifi-home
    netcode: $netcode
  - name: bad, $netcode
    factors: { link: bad, netcode: [reference, adaptive] }
    preset: fire-5
    netcode: $netcode

# Nothing that participants read says what differs between rounds.
consent: >-
  You will play a short game with two other people, several times, and answer some questions. It takes up to half an
  hour. We record how your head and hands move, what you are shown, and your answers, under a code and not your name. VR
  can make people feel sick. You may stop at any time, and ask for your data to be deleted.
instructions:
  - >-
    Nine fires will break out, one at a time. Each has one player's colour, and only that player can put it out. There
    is one extinguisher, so throw it to whoever needs it. Be as quick as you can.
  - >-
    Hold the grip to hold the extinguisher, and let go to throw it. The trigger sprays. Before each round, stand on your
    circle and say that you are ready.
  - >-
    Some rounds may feel different from others, and some the same. After each, tell us how that round felt to you. There
    are no right answers.

questionnaires:
  - name: background
    when: before
    items:
      - { id: age, type: number, min: 18, max: 99, optional: true, text: How old are you? }
      - { id: vr, type: choice, choices: [Never, A few times, Often], text: How often have you used VR? }
      - { id: gaming, type: yesno, text: Do you play video games every week? }
      - { id: sickness, type: yesno, optional: true, text: Has VR ever made you feel motion sick? }
  # On every scale, 7 is best. The overall rating comes first, so that the others do not steer it.
  - name: experience
    when: trial
    items:
      - id: overall
        type: likert
        points: 7
        text: Overall, how did that round feel to play?
        low: Very bad
        high: Very good
      - id: flight
        type: likert
        points: 7
        text: How natural was the speed of the extinguisher in the air?
        low: Very unnatural
        high: Fully natural
      - id: corrections
        type: likert
        points: 7
        text: How often did the extinguisher jump, or slide to another place?
        low: All the time
        high: Never
      - id: catching
        type: likert
        points: 7
        text: How easy was it to catch?
        low: Very hard
        high: Very easy
      - id: agreement
        type: likert
        points: 7
        text: How often did the others seem to catch or drop it differently from what you saw?
        low: All the time
        high: Never
      - id: players
        type: likert
        points: 7
        text: How natural did the other players' movements look?
        low: Very unnatural
        high: Fully natural
  - name: end
    when: after
    items:
      - { id: sick, type: likert, low: Not at all, high: Very, text: How motion sick do you feel now? }
      - { id: remarks, type: text, text: "What differences between the rounds did you notice, if any?" }
