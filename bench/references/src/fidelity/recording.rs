//! Parses logs of the real game's physics and controls at 120 Hz, as RLBot tools write them in CSV or JSON.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use soccar::sim::facts::TICKS_PER_S;
use soccar::sim::{Body, Controls, MAX_CARS};

use super::numbers::DecimalMark;

#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// By rising tick. Some ticks may be missing.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub tick: u32,
    pub ball: Body,
    pub cars: Vec<(Controls, Body)>,
}

impl Recording {
    /// A header, then `time`, the ball's columns and each player's. Columns are found by name.
    /// Lines above the header, such as a title or Excel's `sep=`, are passed over.
    pub fn from_csv(text: &str) -> Result<Self, String> {
        let is_header = |line: &str| line.to_lowercase().contains("player0_loc_x");
        let lines_above = text.lines().position(is_header).unwrap_or(0);
        let text = &text[text.split_inclusive('\n').take(lines_above).map(str::len).sum()..];
        let first_line = text.lines().next().unwrap_or_default();
        let delimiter = [b'\t', b';', b'|']
            .into_iter()
            .find(|mark| first_line.as_bytes().contains(mark))
            .unwrap_or(b',');
        let mut format = csv::ReaderBuilder::new();
        format.delimiter(delimiter).trim(csv::Trim::All).flexible(true);
        let mut records = format.from_reader(text.as_bytes()).into_records().flatten();
        let mark = records.find_map(|record| record.iter().find_map(DecimalMark::shown_by));
        let mark = mark.unwrap_or(DecimalMark::POINT);
        let mut reader = format.from_reader(text.as_bytes());
        let header: Vec<_> = reader
            .headers()
            .map_err(|error| error.to_string())?
            .iter()
            .map(str::to_lowercase)
            .collect();
        let players =
            (0..).take_while(|index| header.contains(&format!("player{index}_loc_x"))).count();
        if !(1..=MAX_CARS).contains(&players) {
            return Err(format!(
                "line 1: not a recording: the header needs `time`, `ball_loc_x`, `player0_loc_x` and their like, for up to {MAX_CARS} players"
            ));
        }
        let mut recording = Self::default();
        for record in reader.records() {
            let record = record.map_err(|error| error.to_string())?;
            let line = lines_above as u64 + record.position().map_or(0, csv::Position::line);
            if record.iter().any(|cell| !cell.is_empty()) {
                let row = Cells { header: &header, record: &record, mark }.row(players);
                row.and_then(|row| recording.push(row))
                    .map_err(|cause| format!("line {line}: {cause}"))?;
            }
        }
        Ok(recording)
    }

    /// An array of `{frame, ball, car, input}`.
    pub fn from_json(text: &str) -> Result<Self, String> {
        let entries: Vec<Entry> =
            serde_json::from_str(text).map_err(|error| format!("not a recording: {error}"))?;
        let mut recording = Self::default();
        for (index, Entry { frame, ball, car, input }) in entries.into_iter().enumerate() {
            let LoggedInput { throttle, steer, pitch, yaw, roll, jump, boost, handbrake } = input;
            let controls =
                Controls { throttle, steer, pitch, yaw, roll, jump, boost, powerslide: handbrake };
            let row = Row { tick: frame, ball: ball.into(), cars: vec![(controls, car.into())] };
            recording.push(row).map_err(|cause| format!("entry {}: {cause}", index + 1))?;
        }
        Ok(recording)
    }

    /// If a tick is logged twice, the later row is kept.
    fn push(&mut self, row: Row) -> Result<(), String> {
        if !row.cars.iter().map(|(_, body)| body).chain([&row.ball]).all(Body::is_sane) {
            return Err(
                "a position, velocity or spin is out of range, or a rotation is not a quaternion"
                    .into(),
            );
        }
        if self.rows.last().is_some_and(|last| last.tick > row.tick) {
            return Err("time runs backwards".into());
        }
        self.rows.pop_if(|last| last.tick == row.tick);
        self.rows.push(row);
        Ok(())
    }
}

struct Cells<'a> {
    header: &'a [String],
    record: &'a csv::StringRecord,
    mark: DecimalMark,
}

impl Cells<'_> {
    fn number(&self, name: &str) -> Result<f64, String> {
        let column = self
            .header
            .iter()
            .position(|own| own == name)
            .ok_or_else(|| format!("the header has no `{name}`"))?;
        let cell = &self.record[column];
        match cell.to_lowercase().as_str() {
            "true" => Ok(1.0),
            "false" => Ok(0.0),
            _ => self.mark.read(cell).ok_or_else(|| format!("`{name}` is `{cell}`, not a number")),
        }
    }

    fn numbers<const N: usize>(&self, prefix: &str, names: [&str; N]) -> Result<[f32; N], String> {
        let mut numbers = [0.0; N];
        for (number, name) in numbers.iter_mut().zip(names) {
            *number = self.number(&format!("{prefix}_{name}"))? as f32;
        }
        Ok(numbers)
    }

    fn body(&self, prefix: &str) -> Result<Body, String> {
        let vector =
            |part| self.numbers(&format!("{prefix}_{part}"), ["x", "y", "z"]).map(Vec3::from);
        let rotation =
            Quat::from_array(self.numbers(&format!("{prefix}_rot"), ["x", "y", "z", "w"])?);
        Ok(Body {
            position: vector("loc")?,
            rotation,
            velocity: vector("vel")?,
            spin: vector("ang")?,
        })
    }

    fn row(&self, players: usize) -> Result<Row, String> {
        if self.record.len() != self.header.len() {
            let fault =
                if self.record.len() < self.header.len() { "is cut short" } else { "is too long" };
            return Err(format!(
                "the row {fault}: it has {} cells and the header {}",
                self.record.len(),
                self.header.len()
            ));
        }
        let car = |index: usize| {
            let prefix = format!("player{index}");
            let [throttle, steer, pitch, yaw, roll] =
                self.numbers(&prefix, ["throttle", "steer", "pitch", "yaw", "roll"])?;
            let [jump, boost, powerslide] =
                self.numbers(&prefix, ["jump", "boost", "handbrake"])?.map(|flag| flag != 0.0);
            Ok((
                Controls { throttle, steer, pitch, yaw, roll, jump, boost, powerslide },
                self.body(&prefix)?,
            ))
        };
        let tick = (self.number("time")? * f64::from(TICKS_PER_S)).round();
        if !(0.0..1e9).contains(&tick) {
            return Err("`time` must be seconds since the game began".into());
        }
        Ok(Row {
            tick: tick as u32,
            ball: self.body("ball")?,
            cars: (0..players).map(car).collect::<Result<_, String>>()?,
        })
    }
}

#[derive(Deserialize)]
struct Entry {
    frame: u32,
    ball: LoggedBody,
    car: LoggedBody,
    input: LoggedInput,
}

#[derive(Deserialize)]
struct LoggedBody {
    location: Vec3,
    quaternion: Quat,
    velocity: Vec3,
    angular_velocity: Vec3,
}

impl From<LoggedBody> for Body {
    fn from(logged: LoggedBody) -> Self {
        Self {
            position: logged.location,
            rotation: logged.quaternion,
            velocity: logged.velocity,
            spin: logged.angular_velocity,
        }
    }
}

#[derive(Deserialize)]
struct LoggedInput {
    throttle: f32,
    steer: f32,
    pitch: f32,
    yaw: f32,
    roll: f32,
    jump: bool,
    boost: bool,
    handbrake: bool,
}
