task: Beschreiben Sie die Entwicklung.
sources:
  z.csv: |
    Kennzahl;2024;2025
    Ausschussquote (%);4,2;3,6
    Krankenstand (%);5,1;5,8
    Stückzahl;184.300;176.950
right: |
  Die Ausschussquote ging um 0,6 Prozentpunkte auf 3,6 % zurück, der Krankenstand stieg dagegen von 5,1 % auf 5,8 %. Trotz gestiegener Nachfrage lag die Stückzahl 4,0 % unter dem Vorjahr.
slips:
  5,8 %: 8,5 %
mendable: false
