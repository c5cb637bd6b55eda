//! What a Java file must be called, and which of its classes to run.

pub struct Outline {
    /// javac wants the file named for its public class, whatever the user has called it.
    pub file_stem: String,
    /// The class's name with its package, as `java` wants it.
    pub main_class: Option<String>,
}

#[derive(Default)]
struct Class {
    /// `Outer$Inner` for a nested one.
    name: String,
    is_public: bool,
    is_nested: bool,
    has_main: bool,
    extends: bool,
}

impl Outline {
    pub fn new(source: &str) -> Outline {
        let words = words(source);
        let classes = classes(&words);
        let public = classes.iter().find(|class| class.is_public && !class.is_nested);
        let first_statement = words.split(|&word| word == ";").next().unwrap_or_default();
        let package = first_statement.strip_prefix(&["package"]);
        let package = package.map_or(String::new(), |name| name.concat() + ".");
        let ranked = classes.iter().filter_map(|class| Some((class.rank()?, class)));
        let main = ranked.min_by_key(|(rank, _)| *rank);
        let file_stem = public.map_or("Main".into(), |class| class.name.clone());
        Outline { file_stem, main_class: main.map(|(_, class)| package + &class.name) }
    }
}

impl Class {
    /// Judges run `Main`, or else the public class. Either may inherit its `main`.
    fn rank(&self) -> Option<usize> {
        let (is_called_main, is_entry) = (self.name == "Main", self.is_public && !self.is_nested);
        let preferences = [
            self.has_main && is_called_main,
            self.has_main && is_entry,
            self.extends && is_called_main,
            self.has_main && !self.is_nested,
            self.has_main,
        ];
        preferences.iter().position(|&holds| holds)
    }
}

fn classes(words: &[&str]) -> Vec<Class> {
    let mut classes: Vec<Class> = Vec::new();
    // For each open brace, the class whose body it starts, if it starts one.
    let mut bodies: Vec<Option<usize>> = Vec::new();
    let (mut declared, mut modifiers_start) = (None, 0);
    for at in 0..words.len() {
        let around = bodies.last().copied().flatten();
        let modifiers = &words[modifiers_start..at];
        match words[at..] {
            ["class" | "interface" | "enum" | "record", name, next, ..]
                if name.starts_with(is_word)
                    && modifiers.last() != Some(&".")
                    && (bodies.is_empty() || around.is_some()) =>
            {
                let outer = around.map_or(String::new(), |at| format!("{}$", classes[at].name));
                declared = Some(classes.len());
                classes.push(Class {
                    name: outer + name,
                    is_public: modifiers.contains(&"public"),
                    is_nested: around.is_some(),
                    extends: next == "extends",
                    has_main: false,
                });
            }
            ["void", "main", "(", ref rest @ ..] => {
                let parameters = rest.split(|&word| word == ")").next().unwrap_or_default();
                let is_entry = modifiers.contains(&"static") && parameters.contains(&"String");
                around.into_iter().for_each(|class| classes[class].has_main |= is_entry);
            }
            ["{", ..] => bodies.push(declared.take()),
            ["}", ..] => drop(bodies.pop()),
            _ => {}
        }
        // The braces of an annotation's array end no declaration.
        if matches!(words[at], "{" | "}" | ";") && words.get(at + 1) != Some(&")") {
            modifiers_start = at + 1;
        }
    }
    classes
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

/// Names and punctuation, without comments, strings and characters.
fn words(mut rest: &str) -> Vec<&str> {
    const SKIPPED: [[&str; 2]; 5] =
        [["//", "\n"], ["/*", "*/"], ["\"\"\"", "\"\"\""], ["\"", "\""], ["'", "'"]];
    let mut words = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some([open, close]) = SKIPPED.into_iter().find(|[open, _]| rest.starts_with(open)) {
            rest = after(&rest[open.len()..], close, first != '/');
            continue;
        }
        let length = (rest.len() - rest.trim_start_matches(is_word).len()).max(first.len_utf8());
        words.extend((!first.is_whitespace()).then(|| &rest[..length]));
        rest = &rest[length..];
    }
    words
}

fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut characters = text.chars();
    loop {
        if let Some(rest) = characters.as_str().strip_prefix(close) {
            return rest;
        }
        match characters.next() {
            Some('\\') if has_escapes => drop(characters.next()),
            Some(_) => {}
            None => return "",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Outline;

    #[test]
    fn the_class_that_a_judge_runs_is_found() {
        for (source, file, class) in [
            ("// public class A\n/* public class B { */ class Main { MAIN }", "Main", "Main"),
            ("class A { MAIN } public final class Main { MAIN }", "Main", "Main"),
            ("class A { MAIN } public class B { MAIN }", "B", "B"),
            ("class Z { public class Edge {} public static class In {} MAIN }", "Main", "Z"),
            (r#"class A { String s = "\" } public class B {"; char c = '}'; MAIN }"#, "Main", "A"),
            ("class A { String s = \"\"\"\n\" } public class B {\"\"\"; MAIN }", "Main", "A"),
            ("package a.b; public class C { static class D { MAIN } }", "C", "a.b.C$D"),
            ("class Base { MAIN } public class Main extends Base {}", "Main", "Main"),
            (
                "class A { static void main(int x) {} Object o = A.class; } enum B { X; MAIN }",
                "Main",
                "B",
            ),
            ("@SuppressWarnings({\"a\"}) public class A { MAIN }", "A", "A"),
        ] {
            let outline =
                Outline::new(&source.replace("MAIN", "static public void main(String... a) {}"));
            assert_eq!((&*outline.file_stem, outline.main_class.as_deref()), (file, Some(class)));
        }
        assert_eq!(Outline::new("class A { /* void main(").main_class, None);
    }
}
