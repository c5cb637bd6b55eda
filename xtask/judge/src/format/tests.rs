use super::draft::{Detail, Draft};
use super::{Format, Shape};

/// Each with an input that it allows and one that it does not, and how the objection starts.
const FORMATS: [[&str; 4]; 25] = [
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
    ["n; p[2..n]; 1 <= n <= 90; 1 <= p_i < i", "3\n1 2\n", "3\n2 1\n", "line 2, column 1: p is 2"],
    ["n; n times: a b; 1 <= n <= 40; 0 <= a_i <= i; 1 <= b <= 9; b_j != j", "1\n1 2\n", "1\n1 1\n", "line 2, column 3"],
    ["t; t times: (n; p[n]; 1 <= p <= n <= (30)); k; 1 <= t, k <= 9", "2\n1\n1\n1\n1\n5\n", "1\n1\n1\n", "line 4, column 1"],
    ["n; n times: (2 times: (a; \"(\" b)); 1 <= n, a, b <= 9", "1\n1\n( 1\n2\n( 2\n", "1\n1\n( 1\n", "line 4, column 1"],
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
        ("n; n times: s; 1 <= n <= 99; s matches [a]+; sum |s| <= 200", "99\naa\n", false),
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
        ("a b c d; 1 ≤ a, b, c, d ≤ 9; a ≤ b, c ≤ d", ["line 1", "put `;`"]),
        ("n\n- 1 ≤ n ≤ 100", ["line 2", "bullet or a minus sign"]),
        ("n; 1 ≤ n ≤ 100.000", ["line 1", "100,000"]),
        ("n; 1 ≤ n ≤ 1.000.000", ["line 1", "100,000"]),
        ("n; 1 ≤ n ≤ 2⋅105", ["line 1", "exponent was lost"]),
        ("X; 1 ≤ |X| ≤ 9", ["line 1", "word's length"]),
        ("n k; 1 ≤ k < n/2; n <= 9", ["line 1", "rounds down"]),
        ("a[2]; 1 <= a <= 9; |a_i - a_j| ≤ 1", ["line 1", "pairs"]),
        ("n; a[n]; 1 <= n <= 9; 1 ≤ a_i ≤ 9 (2 ≤ i ≤ n)", ["line 1", "p[2..n]"]),
        ("n m; a[n]; b[m]; 1 <= n, m, b <= 9; 1 ≤ a_i ≤ 9 (1 ≤ i ≤ m)", ["line 1", "p[2..n]"]),
        ("a[2]; 1 \\le a_1 < \\cdots < a_n", ["line 1", "sorted a"]),
        ("S; - $S$ consists of `0` and `1`.", ["line 1", "S matches"]),
        ("n k; 5 <= n <= 9; - n <= k <= n", ["line 1", "bullet or a minus sign"]),
        ("n m k; 1 ≤ n ≤ 99; 1 ≤ m; 1 ≤ k ≤ n, m ≤ 50", ["line 1", "put `;`"]),
        ("n; -231 ≤ n ≤ 231-1", ["line 1", "exponent was lost"]),
        (r"n k; 1 ≤ n ≤ 9; 0 ≤ k ≤ \frac{n}{2}(n-1)", ["line 1", "rounds down"]),
        ("t; t times: (n; a[n]", ["`(`", "never closed"]),
        (&format!("{}x; 0 <= x <= 1", "2 times: ".repeat(30)), ["smallest input", "1,000,000"]),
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
fn pasted_bounds_are_read_as_their_author_meant_them() {
    for (text, meant) in [
        (
            "n m; 2 ≤ n ≤ 9, 0 ≤ m ≤ min(n*(n-1)/2, 100,000)",
            "2 <= n <= 9; 0 <= m <= 36; m <= min((n*(n-1))/2, 100000)",
        ),
        (
            "n k m; 2 ≤ n ≤ 9, 1 ≤ k ≤ n, n-1 ≤ m ≤ 1,000",
            "2 <= n <= 9; 1 <= k <= 9; 1 <= m <= 1000; k <= n; n-1 <= m",
        ),
        (
            "n k m; 2 ≤ n, m ≤ 9; 1 ≤ k ≤ n, n-1 ≤ m",
            "2 <= n <= 9; 1 <= k <= 9; 2 <= m <= 9; k <= n; n-1 <= m",
        ),
        ("k n m; 1 <= k <= n, m <= 9", "1 <= k <= 9; 1 <= n <= 9; 1 <= m <= 9; k <= n; k <= m"),
        ("k n; 1 <= k <= n, k <= 5; n <= 9", "1 <= k <= 5; 1 <= n <= 9; k <= n"),
        ("n m; (1 ≤ n ≤ 100), (1 ≤ m ≤ 50)", "1 <= n <= 100; 1 <= m <= 50"),
        (r"n; - $1 \le n \le 2 \cdot {10}^{5}$", "1 <= n <= 200000"),
        (
            r"n; a[n]; • 1 ≤ n ≤ 9; - $- 5 \lt a _ {i} \leq 200\,000\ (1 \leq i \leq n)$",
            "1 <= n <= 9; -4 <= a <= 200000",
        ),
        (
            r"n m; ($2 \le n \le 5$; $0 \le m \le \min\left(7, \frac{n(n-1)}{2}\right)$)",
            "2 <= n <= 5; 0 <= m <= 7; m <= min(7, (n*(n-1))/2)",
        ),
        ("2 times: A[2]; (|A_{i,j}| ≤ 9. A[i][j] ≠ 0)", "-9 <= A <= 9; A != 0"),
        (
            "l r a b; 1 <= l, r <= 3; l <= a, b <= r",
            "1 <= l <= 3; 1 <= r <= 3; 1 <= a <= 3; 1 <= b <= 3; l <= a; a <= r; l <= b; b <= r",
        ),
        ("n; n times: s; - $n$ is an integer.; 1 <= n; s matches [a-z]+; sum |s| <= $2 \\cdot 3$", "1 <= n <= 6; 1 <= |s| <= 6, of [a-z]; sum |s| <= 6"),
        ("n; a[0..n-1]; n(1 ≤ n ≤ 5); 1 ≤ a_i ≤ 9 (0 ≤ i < n)", "1 <= n <= 5; 1 <= a <= 9"),
        ("i j; (1 ≤ i ≤ j ≤ 9)", "1 <= i <= 9; 1 <= j <= 9; i <= j"),
        ("x; decimals x 3; 0 ≤ x ≤ 100.000", "0.000 <= x <= 100.000"),
        ("p[2..4]; 1 ≤ pi < i; sorted p", "1 <= p <= 3; p <= i-1; sorted p"),
    ] {
        assert_eq!(Format::parse(text).expect(text).understood().join("; "), meant, "{text}");
    }
    assert_eq!(Format::parse("s; s matches [a–z]{3}").unwrap().objection(b"bcd\n"), None);
}

#[test]
fn largest_gives_one_large_case_and_many_small_ones() {
    let text = "t; t times: (n; a[n]); 1 <= t <= 10; 1 <= n; sum n <= 50; 1 <= a <= 1";
    let largest = |seed| Format::parse(text).unwrap().draw(Shape::Largest, seed).unwrap().input;
    assert_eq!(largest(1), format!("10\n{}", "5\n1 1 1 1 1\n".repeat(10)).as_bytes());
    assert!(largest(2).starts_with(b"1\n50\n"));
}

#[test]
fn small_inputs_take_values_from_the_whole_range() {
    let format = Format::parse("x; decimals x 2; 1 <= x <= 99").unwrap();
    let is_large = |seed| format.draw(Shape::Random, seed).unwrap().input.len() == "10.00\n".len();
    assert!((1..=12).any(is_large) && !(1..=12).all(is_large));
}

#[test]
fn a_few_inputs_are_all_listed() {
    for (text, count) in [
        ("n; 1 <= n <= 60", Some(60)),
        ("n; p[n]; 0 <= n <= 4; 1 <= p <= n; distinct p", Some(1 + 1 + 2 + 6 + 24)),
        ("n; p[2..n]; 1 <= n <= 4; 1 <= p_i < i", Some(1 + 1 + 2 + 6)),
        ("n m; m times: u v; 1 <= n <= 3; 0 <= m <= 1; 1 <= u < v <= n", Some(1 + 2 + 4)),
        ("\"a\" s | \"b\"; s matches [xy]{1,2}", Some(2 + 4 + 1)),
        ("a[9]; 1 <= a <= 9", None),
        ("n m; n*n times: m times: x; 1 <= n <= 5000; 0 <= m <= 0; 0 <= x <= 1", None),
        ("until end: x; 0 <= x <= 1", None),
    ] {
        assert_eq!(Format::parse(text).unwrap().all_inputs().map(|all| all.len()), count, "{text}");
    }
}

#[test]
fn a_draft_has_the_layout_and_only_the_rules_that_are_unlikely() {
    for (samples, wanted, unwanted) in [
        (&["6\n3 1 9 2 5 4\n"][..], "n\na[n]\n", "distinct"),
        (&["2\n3\n1 2 3\n3\n2 3 1\n"], "distinct a", "sorted"),
        (&["5\n1 1 2 3\n"], "a_i <= i", "sorted"),
        (&["3\n5\n2\n0\n"], "n times: x", "until"),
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
        (&["3 2 2\n1 2 E\n2 3 A\n"], "times: z u s", "a["),
        (&["1.50 2.25\n"], "decimals y 2", "matches"),
    ] {
        let inputs: Vec<Vec<u8>> =
            samples.iter().map(|sample| crate::files::tidy(sample.as_bytes())).collect();
        let draft = Draft::new(&inputs).unwrap();
        let text = draft.text(Detail::Ranges);
        assert!(text.contains(wanted) && !text.contains(unwanted), "{text}");
        for detail in
            [Detail::Ranges, Detail::Likely, Detail::Strictest, Detail::Relations, Detail::Layout]
        {
            let format = draft.format(detail).unwrap();
            inputs.iter().for_each(|input| {
                assert_eq!(format.objection(input), None, "{}", draft.text(detail))
            });
        }
    }
}
