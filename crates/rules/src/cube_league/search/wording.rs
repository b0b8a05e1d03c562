//! Writes fitted numbers as the steps of a rule, in arithmetic and in words.

use itertools::Itertools;
use pipple_engine::text::halves;
use pipple_formulas::rules::Reckoning;

use super::chance::Chance;
use super::thresholds::{Form, Piece};

/// What depends on L, from each value with the count that it is for those under.
fn by_count(values: impl Iterator<Item = (i32, [String; 2])>) -> [String; 2] {
    let values = values.coalesce(|a, b| if a.1 == b.1 { Ok(b) } else { Err((a, b)) });
    let mut values = values.collect_vec();
    let [last, last_words] = values.pop().expect("there is a piece").1;
    let text = values
        .iter()
        .rfold(last, |rest, (end, [text, _])| format!("if(L < {end}, {text}, {rest})"));
    let under = values.iter().map(|(end, [_, words])| format!("{words} if L is under {end}, "));
    let otherwise = if values.is_empty() { "" } else { "otherwise " };
    [text, format!("{}{otherwise}{last_words}", under.format(""))]
}

fn number(value: f64) -> [String; 2] {
    [value.to_string(), halves(value)]
}

/// With `is_whole` the fraction is rounded down, which the words leave to the step's last clause.
fn fraction(&Piece { less, over, .. }: &Piece, is_whole: bool) -> [String; 2] {
    let less = f64::from(less) / if is_whole { 2.0 } else { 1.0 };
    let [text, words] = number(less.abs());
    let [text, words] = match less {
        0.0 => [String::new(), String::new()],
        ..0.0 => [format!(" + {text}"), format!(" + {words}")],
        _ => [format!(" - {text}"), format!(" − {words}")],
    };
    match is_whole {
        true => [format!("floor(L / {over}){text}"), format!("L/{over}{words}")],
        false => [format!("(L{text}) / {over}"), format!("(L{words})/{over}")],
    }
}

/// With `in_halves`, every lead is a whole or a half.
pub(crate) fn reckoning(
    form: Form,
    pieces: &[Piece],
    in_halves: bool,
    chance: Option<&Chance>,
) -> Reckoning {
    let of_pieces =
        |of: &dyn Fn(&Piece) -> [String; 2]| by_count(pieces.iter().map(|p| (p.end, of(p))));
    let step = |name: &str, [text, words]: [String; 2]| [name.to_string(), text, words];
    let [limit, limit_words] = of_pieces(&|piece| fraction(piece, form != Form::Fine));
    let mut steps = vec![step("lead", ["T - L", "T − L"].map(String::from))];
    let tests = match form {
        Form::Plain(_) => {
            steps.push(step(
                "limit",
                [limit, format!("{limit_words}. Drop the remainder when you divide")],
            ));
            let double = |halves: i32| format!("lead >= limit - {}", f64::from(halves) / 2.0);
            let take = if in_halves { "lead <= limit" } else { "lead < limit + 0.5" };
            [double(pieces[0].before[0]), double(pieces[0].before[1]), take.into()]
        }
        Form::Fine => {
            steps.push(step("limit", [limit, limit_words]));
            // The search rounds the limit down to a half, which comes to the same as these tests.
            for (call, name) in ["window", "narrow"].into_iter().enumerate() {
                steps.push(step(name, of_pieces(&|p| number(f64::from(p.before[call] + 1) / 2.0))));
            }
            ["lead > limit - window", "lead > limit - narrow", "lead <= limit"].map(String::from)
        }
    };
    let chance = chance.map(|Chance { at_last_take, worths }| {
        let [worth, words] = by_count(worths.iter().map(|&(end, worth)| (end, number(worth))));
        [
            format!("{at_last_take} + min(lead - limit, (lead - limit) / 2) * {worth}"),
            format!("{at_last_take}% when the lead equals the limit. Each pip less takes off {words}. Each pip more adds half that"),
        ]
    });
    Reckoning::new(
        &[],
        &steps.iter().map(|step| step.each_ref().map(String::as_str)).collect_vec(),
        tests.each_ref().map(String::as_str),
        chance.as_ref().map(|chance| chance.each_ref().map(String::as_str)),
    )
    .expect("our own steps are well formed")
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn a_written_rule_decides_as_the_search_took_it_to() {
        let plain = [
            Piece { end: 30, less: 5, over: 7, before: [5, 4] },
            Piece { end: 160, less: -2, over: 9, before: [5, 4] },
        ];
        let fine = [Piece { end: 15, less: 0, over: 6, before: [2, 0] }, plain[0], plain[1]];
        let forms = [(Form::Plain(2), &plain[..]), (Form::Fine, &fine)];
        for ((form, pieces), count, lead) in iproduct!(forms, (2..300).step_by(7), -20..40) {
            let sums = [count, count + lead].map(|halves: i16| f64::from(halves) / 2.0);
            let said = reckoning(form, pieces, true, None).judge(sums).unwrap().action;
            let cuts = form.cuts(pieces, &[count]).map(|cut| lead >= cut[0]);
            assert_eq!([said.double, said.redouble, !said.take], cuts, "{sums:?}");
        }
    }
}
