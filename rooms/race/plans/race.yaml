# yaml-language-server: $schema=../../../study/plans/plan.schema.json
name: race
title: Driving under a static presentation delay (Pantel and Wolf 2002)
game: race
netcode: reference
report: { experiment: race, measures: [meanLapS, bestLapS, departuresPerLap, zigzagM] }

seats: 1
practice: { trials: 1, rules: { view: above } }
order: rising
rising: { factor: delayMs, question: Can you still control the car well enough to go on? }
conditions:
  - preset: race-$delayMs
    rules: { view: $view }
    factors:
      view: [above, cockpit]
      delayMs: [0, 50, 100, 150, 200, 250, 300, 350, 400, 450, 500]

consent: >-
  You will drive a model car round a track, several times, and answer some questions. We record how your head and hands
  move, what you are shown, and your answers, under a code and not your name. You may stop at any time, and ask for
  your data to be deleted.
instructions: Drive five laps as quickly as you can, without leaving the track. The first race is practice. You will drive from above, and later from the cockpit.

# The paper interviewed its drivers. These items ask about what it reports of their impressions.
questionnaires:
  - name: impression
    when: trial
    items:
      - { id: control, type: likert, low: Not at all, high: Fully, text: How well could you control the car? }
      - { id: realism, type: likert, low: Unreal, high: Real, text: How real did the car feel? }
      - { id: remarks, type: text, text: Is there anything else that you noticed? }
