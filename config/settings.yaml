# Every value here is the default. Delete a line to keep following the default.

timezone: UTC # of the schedules, and of an athlete whose own time zone is not known

schedules: # cron expressions
  weekly_plan: "0 18 * * 0"
  nightly_refresh: "30 4 * * *"
  reconcile: "15 */6 * * *"

runs:
  approval_timeout_minutes: 720 # an approval that nobody answers uploads nothing
  late_after_minutes: 120 # when a weekly run raises the late alert
  retries: 3 # after an outage or a rate limit; bad input is never retried
  retry_delay_s: 60
  lease_minutes: 15 # how long a job that died keeps other machines from its athlete

reconcile:
  grace_hours: 24 # after the end of its day, before a session counts as skipped
  backfill_days: 365 # history that the first run reads

# cycling:
#   method: {distribution: polarized, key_rides: 2} # for everyone; docs/planning.md has the keys

listening:
  scheduled: true # whether the listen DAG runs by itself
  every_minutes: 10 # stretched when athletes share a key
  from_hour: 6 # waking hours, in each athlete's own time zone
  until_hour: 23
  daily_requests: 5000 # what intervals.icu allows one key
  gemini: false # with a key, Gemini reads the messages to us that are not understood

planner: # docs/planning.md gives the source of each figure
  max_ramp: 5 # most CTL gained in a week
  form_floor: -30
  form_margin: 2 # room that a plan leaves above the floor
  camp_ramp: 10 # in place of max_ramp, in a week with a camp
  camp_form_floor: -45
  loading_ramp: 3 # CTL that a loading week aims to add
  ramp_share: 0.06 # and at most this share of the present CTL
  recovery_share: 0.6 # of a loading week's TSS
  taper_share: 0.6
  b_race_share: 0.8
  race_form: 15 # sought on the morning of an A race
  race_minutes: 120 # assumed for a race that states no length
  long_ride_step_minutes: 15
  step_back_share: 0.8 # of the time in zone, after misses or a break
  time_in_zone_share: 0.75 # of the planned time in zone, to earn the next step
  break_days: 10
  last_lift_days: 8 # before an A race
  big_ride_share: 1.5 # unplanned TSS, as a multiple of CTL, that eases the next day
  hrv_drop_sd: 0.5
  resting_hr_rise: 5
  baseline_readings: 14

model: # used only with a Gemini key; WORKOUT_ENGINE_* variables override these
  name: gemini-3.8-flash
  thinking_research: medium
  thinking_structure: high
  thinking_parser: low
  search: false # free keys are refused it
  timeout_s: 90
  calls_per_week: 8 # for one athlete, retries included
