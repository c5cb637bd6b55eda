use super::draft::{Detail, Draft};
use super::{Format, Shape};

/// Each with an input that it allows and one that it does not, and how the objection starts.
const FORMATS: [[&str; 4]; 21] = [
    ["n; a[n]; 1 <= n <= 50; -1e9 <= a <= 1e9", "2\n-5 0\n", "2\n1 01\n", "line 2, column 3: found \"01\""],
    ["n q; q times: \"1\" l r x | \"2\" l r; 1 <= n, q <= 40; 1 <= l <= r <= n; |x| <= 9", "2 1\n1 1 2 -9\n", "2 1\n2 2 1\n", "line 2, column 5: r is 1, which breaks `1 <= l <= r <= n`"],
    ["t\nt times:\n  n\n  a[n]\n1 <= t <= 30\n1 <= n\nsum n <= 40\n0 <= a <= 1", "1\n1\n0\n", "1\n2\n1\n", "line 3, column 2: found the end of the line"],
    ["h w; h times: row; 1 <= h, w <= 9; row matches [.#SG]{w}; count \"S\" in row == 1; count \"G\" in row == 1", "1 2\nSG\n", "1 3\nSSG\n", "line 2, column 1: what starts here breaks `count \"S\""],
    ["n; n-1 times: u v; 1 <= n <= 60; u < v; tree u v on n", "2\n1 2\n", "3\n1 2\n1 2\n", "line 2, column 1: what starts here breaks `tree"],
    ["n m; m times: u v; 1 <= n <= 12; 0 <= m <= 999; connected u v on n; simple u v", "2 1\n2 1\n", "2 2\n1 2\n2 1\n", "line 3, column 1: this breaks `simple u v`"],
    ["n; p[n]; 1 <= p <= n <= 300; distinct p", "2\n2 1\n", "2\n1 1\n", "line 2, column 3: this breaks `distinct p`"],
    ["n k; a[n]; 1 <= n, k <= 30; 1 <= a <= k; distinct a; sorted a", "2 3\n1 3\n", "2 3\n3 1\n", "line 2, column 3: this breaks `sorted a`"],
    ["n; n times: x y; 1 <= n <= 16; 0 <= x, y < 4; distinct x y", "1\n0 3\n", "1\n0 4\n", "line 2, column 3: y is 4"],
    ["until \"0 0\": a b; 0 <= a, b <= 3", "1 0\n0 0\n", "1 0\n", "line 2, column 1: found the end of the input, expected the closing"],
    ["until end: x; decimals x 2; -1 < x <= 0.5", "-0.99\n0.50\n", "0.5\n", "line 1, column 1: found \"0.5\""],
    ["n; a[n]; 2 <= n <= 20; n % 2 == 0; 0 <= a <= 100; sum a == 100", "2\n1 99\n", "2\n1 9\n", "line 2, column 1: what starts here breaks `sum"],
    ["t\nt times:\n  n m\n  n times: c[m]\n1 <= t, n, m <= 20\nsum n*m <= 50\n1 <= c <= 2", "1\n1 1\n2\n", "1\n1 1\n2\n\n", "line 4, column 1"],
    ["N M; (1 ≤ N ≤ 100,000, 1 ≤ M ≤ 2×10⁵); N·M ≠ 1", "100000 200000\n", "1 1\n", "line 1, column 3: M is 1"],
    ["x; d; s; x matches [1-9][0-9]{0,40}; d matches MON|TUE; s matches [a-c ]+; |s| <= 9", "10\nTUE\na b\n", "01\nTUE\na\n", "line 1, column 1: found '0'"],
    ["n; n times: s; 1 <= n <= 6; s matches [ab]{1,2}; distinct s; sorted s", "2\na\nab\n", "2\na\na\n", "line 3, column 1"],
    ["n; n times: a b; 1 <= n <= 200; 1 <= a, b <= n; distinct a; distinct b", "2\n1 2\n2 1\n", "2\n1 2\n2 2\n", "line 3, column 1"],
    ["n; n times: a b; 1 <= n <= 60; 1 <= a <= b <= 999; sorted a; sorted b", "2\n1 2\n2 2\n", "2\n1 3\n2 2\n", "line 3, column 1"],
    ["n k; s; p; 1 <= k <= n <= 50; s matches [01]{n}; count \"1\" in s == k; 1 <= p <= |s|", "2 1\n01\n2\n", "2 1\n11\n2\n", "line 2, column 1"],
    ["t\nt times:\n  n\n  s\n1 <= t, n <= 9\ns matches [01]{n}\ncount \"1\" in s >= 1", "2\n1\n1\n1\n1\n", "2\n1\n1\n1\n0\n", "line 5, column 1"],
    ["n; a[2n] # pairs; more\n(1 <= n <= 9 and 0 <= a[i] <= 200 000; a_i != 1)", "1\n0 200000\n", "1\n0 1\n", "line 2, column 3"],
];

#[test]
fn inputs_are_checked_and_every_shape_is_legal() {
    for [text, legal, illegal, objection] in FORMATS {
        let format = Format::parse(text).unwrap();
        assert_eq!(format.objection(legal.as_bytes()), None, "{text}");
        let said = format.objection(illegal.as_bytes()).expect(text);
        assert!(said.starts_with(objection), "{text}\n{said}");
        let mut different = std::collections::HashSet::new();
        for shape in Shape::ALL {
            for seed in 1..6 {
                let input = format.draw(shape, seed).expect(text).input;
                assert_eq!(format.objection(&input), None, "{text}");
                let mended = format.mend(&format.values(&input).unwrap());
                assert_eq!(mended.as_ref(), Some(&input), "{text}");
                different.insert(input);
            }
        }
        assert!(different.len() > 12, "{text}");
    }
}

#[test]
fn largest_reaches_the_bounds_or_says_where_it_stopped() {
    for (text, start, is_cut_short) in [
        (FORMATS[5][0], "12 66\n", false),
        (FORMATS[6][0], "300\n", false),
        (FORMATS[8][0], "16\n", false),
        (FORMATS[16][0], "200\n", false),
        (FORMATS[9][0], "", true),
        ("n; s; 1 <= n <= 1e9; s matches [a]{n}", "100", true),
    ] {
        let drawn = Format::parse(text).unwrap().draw(Shape::Largest, 1).unwrap();
        assert!(drawn.input.starts_with(start.as_bytes()), "{text}");
        assert_eq!(drawn.is_cut_short, is_cut_short, "{text}");
    }
}

#[test]
fn a_mistake_gets_its_line_and_a_suggestion() {
    for (text, parts) in [
        ("n\na[n]\n1 <= N <= 9", ["line 3", "did you mean `n`?"]),
        ("n\na[n]\n1 <= n <= 9", ["line 2", "`a` has no bounds"]),
        ("n\n5 <= n\nn < 5", ["line 3", "nothing can satisfy"]),
        ("a[9]\n1 <= a <= 5\ndistinct a", ["line 3", "nothing can satisfy"]),
        ("n\n1 <= n <= 99\nn % 2 == 0\nn % 4 == 1", ["of the format", "nothing can satisfy"]),
        ("a[2]\nb[2]\n1 <= a, b <= 9\na <= b", ["line 4", "can never apply"]),
        ("t; t times: n; a[n]; 1 <= t, n, a <= 9", ["`a[n]`", "indented"]),
        ("s; s matches [a-z]{1,9}; s <= 3", ["line 1", "|s|"]),
        ("k n; 1 <= k <= n, k <= 5", ["line 1", "put `;`"]),
        ("a[2]; 1 <= a <= 9; max(a) == 9", ["line 1", "two values"]),
        ("a[2]; 1 <= a <= 9; sum a % 2 == 0", ["line 1", "brackets"]),
        ("n; a[2]; 1 <= a, n <= 9; sum(a) + n <= 5", ["line 1", "brackets"]),
        ("n m; 1<=n<=5,100<=m<=6000", ["line 1", "put `;`"]),
        ("a[2]; 1 <= a <= 9; a_i != a_j", ["line 1", "distinct a"]),
        ("n; a_1 ... a_n", ["line 1", "a[n]"]),
        ("n; 1 <= n <= 10^100", ["line 1", "matches"]),
    ] {
        let drawn = Format::parse(text).and_then(|format| format.draw(Shape::Random, 1));
        let said = format!("{:#}", drawn.err().expect(text));
        assert!(parts.iter().all(|part| said.contains(part)), "{text}\n{said}");
    }
}

#[test]
fn a_draft_has_the_layout_and_only_the_rules_that_are_unlikely() {
    for (samples, wanted, unwanted) in [
        (&["6\n3 1 6 2 5 4\n"][..], "n\na[n]\n", "distinct"),
        (&["5\n1 2 3 4 5\n"], "a[n]", "sorted"),
        (&["3 4\n..#.\n#...\n....\n"], "matches", "count"),
        (&["3\n7\n", "5\n4 9 6\n", "8\n3 1 4 1 5 9\n"], "a[n-2]\n\n3 <= n <= 8", "sorted"),
        (&["4\n*2\n+13\n-5\n+1\n"], "[*+\\-][", "sorted"),
        (&["9\n3 1 6 2 9 5 4 8 7\n"], "distinct a", "sorted"),
        (&["4\n1 2 5\n2 3 1\n2 4 3\n"], "tree x y on n", "distinct"),
        (&["2\n3\n1 2 3\n1\n7\n"], "n times:\n  m\n  a[m]\n", "sorted"),
        (
            &["3 4\nS.#.\n..#.\n...G\n", "2 5\n.S...\n#..G.\n"],
            "count \"G\" in s == 1",
            "count \"#\"",
        ),
        (&["2 3\n011\n110\n", "1 4\n1000\n"], "matches [01]{", "tree"),
        (&["4\npush 5\npop\npush 1\ntop\n"], "\"push\" x | \"pop\" | \"top\"", "matches"),
        (&["1 5\n7 2\n3 3\n0 0\r\n"], "until \"0 0\": x y", "<= y\n"),
        (&["1.50 2.25\n"], "decimals y 2", "matches"),
    ] {
        let inputs: Vec<Vec<u8>> =
            samples.iter().map(|sample| crate::files::tidy(sample.as_bytes())).collect();
        let draft = Draft::new(&inputs).unwrap();
        let text = draft.text(Detail::Ranges);
        assert!(text.contains(wanted) && !text.contains(unwanted), "{text}");
        for detail in [Detail::Ranges, Detail::Relations, Detail::Layout] {
            let format = draft.format(detail).unwrap();
            inputs.iter().for_each(|input| {
                assert_eq!(format.objection(input), None, "{}", draft.text(detail))
            });
        }
    }
}
