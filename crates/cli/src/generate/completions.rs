//! Shell completions, made from a program's clap definition. clap's own lose their way where a
//! program takes either a subcommand or plain arguments, as ours do.

use clap::{Arg, Command};

/// What may be typed for an argument's value.
enum Value {
    Files,
    OneOf(String),
    Anything,
}

fn value_of(arg: &Arg) -> Option<Value> {
    let choices: Vec<String> =
        arg.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
    arg.get_action().takes_values().then(|| match arg.get_value_names() {
        Some([name]) if name == "FILE" || name == "DIR" => Value::Files,
        _ if choices.is_empty() => Value::Anything,
        _ => Value::OneOf(choices.join(" ")),
    })
}

fn flags(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|arg| !arg.is_positional())
}

pub(crate) fn spellings(flag: &Arg) -> impl Iterator<Item = String> {
    flag.get_short()
        .map(|letter| format!("-{letter}"))
        .into_iter()
        .chain(flag.get_long().map(|name| format!("--{name}")))
}

fn takes_files(command: &Command) -> bool {
    command.get_positionals().any(|arg| matches!(value_of(arg), Some(Value::Files)))
}

fn subcommand_names(command: &Command) -> String {
    command.get_subcommands().map(Command::get_name).collect::<Vec<_>>().join(" ")
}

/// A help text without its default, and without what would need quoting in a shell.
fn brief(help: Option<impl ToString>) -> String {
    let help = help.map(|help| help.to_string()).unwrap_or_default();
    help.split(" [")
        .next()
        .unwrap_or_default()
        .replace(['\'', '"', '\\', '`', '$'], "")
        .replace(':', ",")
}

/// The subcommands, and then the program itself as the pattern `*`.
fn cases(program: &Command) -> impl Iterator<Item = (&str, &Command)> {
    program.get_subcommands().map(|command| (command.get_name(), command)).chain([("*", program)])
}

/// Works in bash 3.2. Files are left to bash itself, which knows how to quote them and end folders.
pub(crate) fn bash(program: &Command) -> String {
    let name = program.get_name();
    let subcommands = subcommand_names(program);
    let case = |(pattern, command): (&str, &Command)| {
        let value = |flag: &Arg| {
            let action = match value_of(flag)? {
                Value::Files => "return".to_owned(),
                Value::OneOf(choices) => format!("choices='{choices}' files="),
                Value::Anything => "choices= files=".to_owned(),
            };
            Some(format!(
                "                {}) {action} ;;\n",
                spellings(flag).collect::<Vec<_>>().join("|")
            ))
        };
        format!(
            "        {pattern})\n            files={}\n            [[ $word != -* ]] || choices='{}'\n            \
             case $before in\n{}            esac ;;\n",
            if takes_files(command) { "yes" } else { "" },
            flags(command).flat_map(spellings).collect::<Vec<_>>().join(" "),
            flags(command).filter_map(value).collect::<String>()
        )
    };
    format!(
        r#"_{name}() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD-1]}} command= choices= files=
    # Bash 3.2 keeps --flag=value as one word, and later ones make three.
    [[ $word != --*=* ]] || before=${{word%%=*}} word=${{word#*=}}
    [[ $word != = ]] || word=
    [[ $before != = ]] || before=${{COMP_WORDS[COMP_CWORD-2]}}
    if ((COMP_CWORD > 1)); then command=${{COMP_WORDS[1]}}; else choices='{subcommands}'; fi
    COMPREPLY=()
    case $command in
{cases}    esac
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
    [[ $files ]] || compopt +o default 2>/dev/null
}}
complete -o default -F _{name} {name}
"#,
        cases = cases(program).map(case).collect::<String>()
    )
}

pub(crate) fn zsh(program: &Command) -> String {
    let name = program.get_name();
    let specification = |flag: &Arg| {
        let label = flag.get_value_names().and_then(<[_]>::first).map_or("", |label| label);
        let value = value_of(flag).map_or(String::new(), |value| match value {
            Value::Files => format!(":{label}:_files"),
            Value::OneOf(choices) => format!(":{label}:({choices})"),
            Value::Anything => format!(":{label}: "),
        });
        spellings(flag)
            .map(|spelling| {
                let joiner = if spelling.starts_with("--") && !value.is_empty() { "=" } else { "" };
                format!(
                    " \\\n                '*{spelling}{joiner}[{}]{value}'",
                    brief(flag.get_help())
                )
            })
            .collect::<String>()
    };
    let case = |(pattern, command): (&str, &Command)| {
        let described = command
            .get_subcommands()
            .map(|sub| format!(r#"{}\:"{}""#, sub.get_name(), brief(sub.get_about())));
        let first = match command.has_subcommands() {
            true => format!(" '1: :(({}))'", described.collect::<Vec<_>>().join(" ")),
            false => String::new(),
        };
        format!(
            "        ({pattern})\n            {}_arguments{first} '*: :{}'{} ;;\n",
            if pattern == "*" { "" } else { "shift words; (( CURRENT-- )); " },
            if takes_files(command) { "_files" } else { "()" },
            flags(command).map(specification).collect::<String>()
        )
    };
    format!(
        r#"#compdef {name}
_{name}() {{
    local command=
    (( CURRENT > 2 )) && command=$words[2]
    case $command in
{cases}    esac
}}
if [[ $funcstack[1] == _{name} ]]; then _{name} "$@"; else compdef _{name} {name}; fi
"#,
        cases = cases(program).map(case).collect::<String>()
    )
}

pub(crate) fn fish(program: &Command) -> String {
    let name = program.get_name();
    let subcommands = subcommand_names(program);
    let mut lines = Vec::new();
    for (pattern, command) in cases(program) {
        let start = match (pattern, program.has_subcommands()) {
            ("*", false) => format!("complete -c {name}"),
            ("*", true) => {
                format!("complete -c {name} -n 'not __fish_seen_subcommand_from {subcommands}'")
            }
            _ => format!("complete -c {name} -n '__fish_seen_subcommand_from {pattern}'"),
        };
        if !takes_files(command) {
            lines.push(format!("{start} -f"));
        }
        for sub in command.get_subcommands() {
            lines.push(format!(
                "complete -c {name} -n __fish_is_first_arg -a {} -d '{}'",
                sub.get_name(),
                brief(sub.get_about())
            ));
        }
        for flag in flags(command) {
            let short = flag.get_short().map_or(String::new(), |letter| format!(" -s {letter}"));
            let value = value_of(flag).map_or(String::new(), |value| match value {
                Value::Files => " -r -F".to_owned(),
                Value::OneOf(choices) => format!(" -x -a '{choices}'"),
                Value::Anything => " -x".to_owned(),
            });
            lines.push(format!(
                "{start}{short} -l {}{value} -d '{}'",
                flag.get_long().unwrap_or_default(),
                brief(flag.get_help())
            ));
        }
    }
    lines.join("\n") + "\n"
}
