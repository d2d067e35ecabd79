//! `ettu --help`: the commands in groups, each with an example.

use clap::Command;

/// Headings, and an example of each command. `tests/examples` runs them in this order, in an empty folder.
pub const GROUPS: &[(&str, &[&str])] = &[
    (
        "Playing",
        &[
            "ettu serve --variant chadarangam",
            "ettu analyse startpos --variant shatren --depth 10",
            "ettu tables tables KNvK --variant shatren",
        ],
    ),
    (
        "Tournaments",
        &[
            "ettu match -variant shatren -pgnout games.pgn",
            "ettu stats games.pgn",
            "ettu puzzles games.pgn --nodes 20000 --theme material=1 --output puzzles.pgn",
            "ettu book --variant shatren --count 20 --output shatren.epd",
        ],
    ),
    (
        "Making the engine",
        &[
            "ettu bench 8",
            "ettu perft 4 --variant shatren",
            "ettu datagen games.data --games 20 --nodes 200",
            "ettu train games.data --width 128 --epochs 1 --output new.nnue",
            "ettu fit --endings --network new.nnue",
            "ettu tune -state run -engine cmd=ettu nodes=500 -params MultiPV -rounds 2",
        ],
    ),
];

/// clap has one heading for all commands, so this writes their list in its place.
pub fn grouped(cli: Command) -> Command {
    let (heading, literal) = (cli.get_styles().get_header(), cli.get_styles().get_literal());
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n\n".to_owned();
    for (title, examples) in GROUPS {
        template += &format!("{heading}{title}:{heading:#}\n");
        for example in *examples {
            let command = example.split(' ').nth(1).and_then(|name| cli.find_subcommand(name));
            let command = command.expect("an example's second word is its command");
            let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
            template += &format!("  {literal}{name:9}{literal:#}{about}\n{:13}$ {example}\n", "");
        }
        template += "\n";
    }
    template += &format!("{heading}Options:{heading:#}\n{{options}}\n\n`ettu help COMMAND` lists a command's flags.");
    cli.help_template(template)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_is_in_one_group() {
        let examples: Vec<_> = GROUPS.iter().flat_map(|(_, examples)| *examples).collect();
        for name in crate::cli::Cli::command().get_subcommands().map(Command::get_name) {
            let count = examples.iter().filter(|example| example.split(' ').nth(1) == Some(name)).count();
            assert_eq!(count, 1, "{name}");
        }
    }
}
