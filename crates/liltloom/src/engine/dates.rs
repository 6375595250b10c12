//! Dates as people type them, on the user's own clock.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use liltloom_sense::when::{self, Unreadable};

use super::{At, DAY, HOUR, Millis, Profile, time};
use crate::Time;
use crate::error::{Result, check_length};

impl Profile {
    /// The time on the user's clock.
    fn local(&self, moment: Millis) -> NaiveDateTime {
        time(moment.saturating_add(self.offset_at(moment))).naive_utc()
    }

    /// The second look finds the offset in force where summer time begins or ends in between.
    fn when_clock_shows(&self, local: NaiveDateTime) -> Millis {
        let shown = local.and_utc().timestamp_millis();
        shown - self.offset_at(shown - self.offset_at(shown))
    }

    fn offset_at(&self, moment: Millis) -> Millis {
        Millis::from((self.options.zone)(time(moment))) * 1000
    }

    pub(crate) fn date_at(&self, moment: Millis) -> NaiveDate {
        self.local(moment).date()
    }

    pub(crate) fn today(&self) -> NaiveDate {
        self.date_at(self.now)
    }

    pub(crate) fn start_of(&self, date: NaiveDate) -> Millis {
        self.when_clock_shows(date.and_time(NaiveTime::MIN))
    }

    /// When the next day begins.
    pub(crate) fn end_of(&self, date: NaiveDate) -> Millis {
        self.start_of(date.succ_opt().unwrap_or(date))
    }

    /// Whether something was typed before a recorded moment. A moment that still lies well ahead
    /// came from a wrong clock, and what is being typed now did not come before it.
    pub(crate) fn precedes(&self, typed: Millis, moment: Millis) -> bool {
        typed < moment && !(moment - self.now > HOUR && (self.now - typed).abs() < DAY)
    }

    /// A day stands for its start.
    pub(crate) fn moment(&self, field: &str, typed: &str) -> Result<At> {
        self.read_date(field, typed.trim(), false)
    }

    /// A day stands for its end.
    pub(crate) fn last_moment(&self, field: &str, typed: &str) -> Result<At> {
        self.read_date(field, typed.trim(), true)
    }

    fn read_date(&self, field: &str, typed: &str, is_last: bool) -> Result<At> {
        check_length(field, typed, 100)?;
        if let Ok(time) = typed.parse::<Time>() {
            return Ok(At(time.timestamp_millis()));
        }
        let on_their_clock = |time: NaiveDateTime| At(self.when_clock_shows(time));
        let local = |format| NaiveDateTime::parse_from_str(&typed.replace('T', " "), format);
        if let Ok(time) = local("%F %T%.f").or_else(|_| local("%F %R")) {
            return Ok(on_their_clock(time));
        }
        // "Until tonight" lasts the whole night.
        let date = when::date(typed, self.today());
        let moment = when::moment(typed, self.local(self.now));
        if let Some(moment) = moment.filter(|_| !is_last || date.is_err()) {
            return Ok(on_their_clock(moment));
        }
        let cause = |unreadable| match unreadable {
            Unreadable::Ambiguous => {
                refusal!(InvalidRequest, "{field} 分不清哪是月、哪是日", "{field} does not show which is the month and which the day";
                "写成 2027-03-04 这样", "Write it like 2027-03-04")
            }
            Unreadable::MonthsOrMinutes => {
                refusal!(InvalidRequest, "{field} 里的 m 分不清是月还是分钟", "the m in {field} could be months or minutes";
                "写成 30mo 或 30min", "Write 30mo or 30min")
            }
            Unreadable::Unknown => {
                refusal!(InvalidRequest, "{field} 不是日期", "{field} is not a date";
                "可以写 2027-03-04、明天、下周五或 2w", "Try 2027-03-04, tomorrow, next Friday or 2w")
            }
        };
        let date = date.map_err(|it| cause(it).about(field))?;
        Ok(At(if is_last { self.end_of(date) - 1 } else { self.start_of(date) }))
    }
}
