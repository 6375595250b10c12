//! Dates as people and programs spell them. One without a zone is taken as UTC.

use chrono::{DateTime, Month, NaiveDate, NaiveTime, TimeDelta, Utc, Weekday};

use super::problem::Cause;

const MAX_BYTES: usize = 100;

pub(super) fn parse(text: &str) -> Result<DateTime<Utc>, Cause> {
    let text = text.trim();
    if let Ok(date) = DateTime::parse_from_rfc3339(text) {
        return Ok(date.to_utc());
    }
    if let Some(date) = text.parse().ok().and_then(from_epoch) {
        return Ok(date);
    }
    if let Ok(date) = DateTime::parse_from_rfc2822(text) {
        return Ok(date.to_utc());
    }
    if text.len() > MAX_BYTES {
        return Err(Cause::BadDate);
    }
    let fields = Fields::of(text).ok_or(Cause::BadDate)?;
    let day = fields.day()?;
    let time = fields.time().ok_or(Cause::BadDate)?;
    Ok(day.and_time(time).and_utc() - TimeDelta::minutes(fields.zone_minutes))
}

/// Seconds, or milli-, micro- or nanoseconds, from 1973 to 2286. Other numbers are something else.
fn from_epoch(number: f64) -> Option<DateTime<Utc>> {
    let unit =
        [1.0, 1e3, 1e6, 1e9].into_iter().find(|unit| (1e8..1e10).contains(&(number / unit)))?;
    DateTime::from_timestamp_micros((number * (1e6 / unit)).round() as i64)
}

#[derive(Default)]
struct Fields<'a> {
    /// Year, month and day, in the order written.
    numbers: Vec<&'a str>,
    named_month: Option<u32>,
    clock: Vec<&'a str>,
    afternoon: Option<bool>,
    zone_minutes: i64,
}

impl<'a> Fields<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let mut fields = Self::default();
        // JavaScript ends a date with the zone's name in brackets.
        let mut rest = text.split(['(', '（']).next()?;
        while let Some(first) = rest.chars().next() {
            if first.is_ascii_digit() {
                let digits = take(&mut rest, |c| c.is_ascii_digit());
                fields.number(digits, rest.starts_with([':', '：']));
            } else if first.is_ascii_alphabetic() {
                fields.word(take(&mut rest, |c| c.is_ascii_alphabetic()))?;
            } else if matches!(first, '+' | '-') && fields.numbers_done() && fields.clock.len() > 1
            {
                rest = &rest[1..];
                let zone = take(&mut rest, |c| c.is_ascii_digit() || c == ':').replace(':', "");
                let number = i64::from(zone.parse::<u16>().ok()?);
                let minutes =
                    if zone.len() > 2 { number / 100 * 60 + number % 100 } else { number * 60 };
                fields.zone_minutes = if first == '-' { -minutes } else { minutes };
            } else if first.is_alphabetic() {
                fields.chinese(take(&mut rest, |c| c.is_alphabetic() && !c.is_ascii()))?;
            } else {
                rest = &rest[first.len_utf8()..];
            }
        }
        Some(fields)
    }

    fn numbers_done(&self) -> bool {
        self.numbers.len() + usize::from(self.named_month.is_some()) >= 3 || !self.clock.is_empty()
    }

    fn number(&mut self, digits: &'a str, before_colon: bool) {
        let has_day = self.numbers.len() + usize::from(self.named_month.is_some()) >= 3;
        match digits.len() {
            8 | 14 if self.numbers.is_empty() => {
                self.numbers.extend([&digits[..4], &digits[4..6], &digits[6..8]]);
                self.number(&digits[8..], false);
            }
            0 => {}
            4 | 6 if has_day && self.clock.is_empty() => {
                self.clock.extend((0..digits.len()).step_by(2).map(|at| &digits[at..at + 2]));
            }
            // `date` prints the year after the time.
            4 if !has_day => self.numbers.push(digits),
            _ if before_colon || self.numbers_done() => self.clock.push(digits),
            _ => self.numbers.push(digits),
        }
    }

    fn word(&mut self, word: &str) -> Option<()> {
        match word.to_ascii_lowercase().as_str() {
            "am" | "a" => self.afternoon = Some(false),
            "pm" | "p" => self.afternoon = Some(true),
            "t" | "z" | "m" | "utc" | "gmt" | "at" | "of" | "st" | "nd" | "rd" | "th" => {}
            "sept" => self.named_month = Some(9),
            word if word.parse::<Weekday>().is_ok() => {}
            word => self.named_month = Some(word.parse::<Month>().ok()?.number_from_month()),
        }
        Some(())
    }

    fn chinese(&mut self, words: &str) -> Option<()> {
        if words.contains(['下', '晚', '中']) {
            self.afternoon = Some(true);
        } else if words.contains(['上', '早', '晨']) {
            self.afternoon = Some(false);
        }
        let known = "年月日号號时時点點分秒上中下午早晚凌晨星期周週一二三四五六天";
        words.chars().all(|c| known.contains(c)).then_some(())
    }

    fn day(&self) -> Result<NaiveDate, Cause> {
        let value = |digits: &str| digits.parse::<u32>().unwrap_or(0);
        let (year, month, day) = match (self.named_month, &self.numbers[..]) {
            (Some(month), &[year, day]) if year.len() == 4 => (year, month, value(day)),
            (Some(month), &[day, year]) => (year, month, value(day)),
            (None, &[year, month, day]) if year.len() == 4 => (year, value(month), value(day)),
            (None, &[first, second, year]) => match (value(first), value(second)) {
                (month @ 1..=12, day @ 1..=12) if month != day && year.len() <= 4 => {
                    return Err(Cause::AmbiguousDate(format!("{first}/{second}/{year}")));
                }
                (day @ 13.., month) | (month, day) => (year, month, day),
            },
            _ => return Err(Cause::BadDate),
        };
        let date = NaiveDate::from_ymd_opt(value(year) as i32, month, day);
        date.filter(|_| year.len() == 4).ok_or(Cause::BadDate)
    }

    fn time(&self) -> Option<NaiveTime> {
        let part = |index: usize| self.clock.get(index).map_or(Some(0), |n| n.parse::<u32>().ok());
        let hour = match (part(0)?, self.afternoon) {
            (12, Some(false)) => 0,
            (hour @ 1..12, Some(true)) => hour + 12,
            (hour, _) => hour,
        };
        let nanos = format!("{:0<9.9}", self.clock.get(3).unwrap_or(&"")).parse().ok()?;
        NaiveTime::from_hms_nano_opt(hour, part(1)?, part(2)?, nanos)
            .filter(|_| self.clock.len() <= 4)
    }
}

fn take<'a>(text: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
    let (run, rest) = text.split_at(text.find(|c| !wanted(c)).unwrap_or(text.len()));
    *text = rest;
    run
}
