# An athlete, as Microcycle sees them. Every key is optional; docs/profile.md lists them all.
# Type values as you would say them: Tue or tuesday, 90 min or 1h30, 250 W.

id: example                 # names your history and your calendar events, so keep it once chosen
timezone: Europe/Madrid     # left out: the time zone of your intervals.icu account
units: metric               # or imperial, for weights in pounds

thresholds:                 # each one left out is taken from intervals.icu
  ftp: 250
  lthr: 165
  max_hr: 185
  resting_hr: 50
starting_ctl: 55            # your fitness, used only until there is history

availability:               # time for all training together; a day left out is a rest day
  mon: rest
  tue: 1h15
  wed: 1h
  thu: 1h15
  fri: 1h
  sat: 3h
  sun: 2h
two_a_day: false            # true allows a ride and lifting on the same day

weekly:                     # what you do anyway; Microcycle plans around it
  - {name: Club ride, days: [sat], minutes: 3h, effort: hard, tss: 175}
  - {name: Commute, days: [mon, thu], minutes: 40, effort: easy}

cycling:                    # delete this section to only lift
  rides_per_week: 4         # the club ride is one of them; an easy commute is not
  indoor: [tue, thu]        # or true, or false
  mode: power               # or hr
  level: intermediate       # beginner, intermediate, advanced or elite
  goal: general_fitness     # or ftp, long_events, racing

strength:                   # delete this section to only ride
  days_per_week: 2
  fitness_level: intermediate
  primary_goal: strength    # or hypertrophy, endurance, weight_loss, general_fitness
  preferred_workout_duration: 45 min
  preferred_days: [wed, fri]
  # Leave this out for a full gym, or write [] for bodyweight only.
  available_equipment: [barbell, rack, bench, dumbbell, pull-up bar, band]
  # excluded_exercises: [Burpee]

# Exercises that stress an injured area are left out, up to and including `until`.
# injuries:
#   - {area: knee, until: 2027-02-01}

# Trips and training camps have their own time for each day.
# away:
#   - {name: Camp, kind: camp, from: 2027-02-17, until: 2027-02-21, minutes: 5h}

# The season is counted back from A races. Races on your intervals.icu calendar count too.
# events:
#   - {name: Spring fondo, date: 2027-04-18, priority: A}

intervals:                  # the API key goes in .env as INTERVALS_API_KEY, never here
  athlete_id: 0             # 0 is the key's owner; a coach writes the athlete's id, like i12345
  delivery: dry_run         # scheduled runs only show the changes; or approve, or auto
