//! Pieces of descriptions, which between them use the whole language.
//!
//! Some input meets each piece, whatever is chosen in it. Between backticks is a choice among
//! the parts that `~` divides, and `@` stands for a suffix that keeps names apart.

pub struct Block {
    pub layout: &'static str,
    pub constraints: &'static str,
    /// Numbers for random constraints, with `;` between them.
    pub numbers: &'static str,
    /// Conditions for random constraints, with `;` between them.
    pub conditions: &'static str,
}

pub const BLOCKS: &[Block] = &[
    Block {
        layout: "n@ k@\na@[n@]",
        constraints: "1 <= k@ <= n@ <= `3~8~40`\n`-3~0~1~-10^9` <= a@ <= `50~10^9~10^18`\n`~distinct(a@)~sorted(a@)~increasing(a@)~a@[i] != a@[i+1]~distinct(a@) where a@ > 1~sum(a@) <= 60~max(a@) >= k@~a@ % 2 = 0~count(a@, 1) >= 1`",
        numbers: "n@;k@;a@[i];a@[i+1];a@[j];a@[k@];a@[n@ / (k@ - 1)];sum(a@);min(a@);max(a@);sum(a@ % k@)",
        conditions: "distinct(a@);sorted(a@);increasing(a@);prime(k@)",
    },
    Block {
        layout: "x@ y@ z@",
        constraints: "-`4~9` <= x@, y@, z@ <= `4~9`\n`~x@ < y@~x@ + y@ = z@~x@ = 0 or 2 <= |x@|~if x@ = 1 then y@ = z@~not x@ = y@~gcd(x@, y@) = 1~x@ * y@ <= z@~x@ in {-2, 1, 3}`",
        numbers: "x@;y@;z@;x@ / y@;x@ % y@;x@^y@;2^(x@ * 40)",
        conditions: "prime(x@);y@ in {-1, 0, 2}",
    },
    Block {
        layout: "big@ div@",
        constraints: "`0~-10^19~-10^30` <= big@ <= `10^19~2^100~10^60`\n`1~-10^12` <= div@ <= `9~10^15~10^25`\n`~div@ <= big@~big@ != div@`",
        numbers: "big@;div@;big@ / div@;big@ % div@;gcd(big@, div@);big@ * div@ % 1000003 % 5",
        conditions: "big@ / div@ * div@ + big@ % div@ = big@;big@ % div@ % 2 = 0",
    },
    Block {
        layout: "p@ int@' EOF@",
        constraints: "2 <= p@ <= `30~10^9~10^18`\nprime(p@)\n0 <= int@' < p@\n0 <= EOF@ <= 2^min(int@', 70)",
        numbers: "p@;int@';EOF@",
        conditions: "prime(int@')",
    },
    Block {
        layout: "n@\np@[n@]",
        constraints: "1 <= n@ <= `5~30`\npermutation(p@)\n`~0 <= p@ < n@`",
        numbers: "p@[i];p@[p@[i]];p@[1];n@",
        conditions: "sorted(p@)",
    },
    Block {
        layout: "n@\nrepeat n@ - 1:\n    u@ v@ w@",
        constraints: "`1~2` <= n@ <= `5~30`\n1 <= w@ <= 9\ntree(n@, u@, v@)\n`~0 <= u@, v@ < n@~u@ < v@`",
        numbers: "u@;v@;w@;n@;max(w@);before(w@)",
        conditions: "acyclic(u@, w@);simple(v@, w@);distinct(u@, w@)",
    },
    Block {
        layout: "n@\nparent@[2..n@]",
        constraints: "`1~2` <= n@ <= `6~30`\n`tree(parent@)~1 <= parent@[i] < i`",
        numbers: "parent@[i];parent@[parent@[i]];parent@[2];n@",
        conditions: "distinct(parent@)",
    },
    Block {
        layout: "n@ m@\nrepeat m@: u@ v@",
        constraints: "2 <= n@ <= `4~12`\n0 <= m@ <= `6~20`\n1 <= u@, v@ <= n@\n`simple(u@, v@)~acyclic(u@, v@)~connected(n@, u@, v@)~simple(u@, v@); connected(n@, u@, v@)~distinct(u@, v@)~u@ != v@`",
        numbers: "u@;v@;m@;n@;min(u@)",
        conditions: "acyclic(u@, v@);simple(u@, v@);connected(n@, u@, v@);tree(n@, u@, v@)",
    },
    Block {
        layout: "n@\n`(x@ y@)[n@]~repeat n@: x@ y@`",
        constraints: "3 <= n@ <= `5~8`\n|x@|, |y@| <= `4~20~10^9`\n`convex(x@, y@)~polygon(x@, y@)~polygon(x@, y@)~polygon(x@, y@, either)~distinct(x@, y@)`",
        numbers: "x@;y@;n@",
        conditions: "convex(x@, y@);convex(x@, y@, either);polygon(x@, y@);polygon(y@, x@, either)",
    },
    Block {
        layout: "s@` ~\n`t@",
        constraints: "s@, t@ in `[ab]~[a-z]~[a-cé€😀]`\n1 <= |s@|, |t@| <= `3~12`\n`~s@ != t@~|s@| = |t@|~s@[i] != s@[i+1]~count(s@, \"a\") >= 1~s@[1] = \"b\"`\ntry t@: \"ab\"",
        numbers: "|s@|;|t@|;count(s@, \"a\")",
        conditions: "s@ < t@;s@ = \"a\";s@[i] = t@[i];t@ matches \"(a|ab)+b?\";sorted(s@);distinct(t@)",
    },
    Block {
        layout: "n@\nrepeat n@: name@",
        constraints: "1 <= n@ <= 6\nname@ `matches \"[A-C][a-c]{0,3}\"~matches \"(ab|c){1,4}d?\"~in [a-c ?\\\\]{1,8}~in [ab]{2,4}`\n`~distinct(name@)~sorted(name@)~sum(|name@|) <= 20`",
        numbers: "|name@|;|name@[1]|;max(|name@|);n@",
        conditions: "increasing(name@);name@[i] <= name@[i+1];name@ matches \".*c.*\"",
    },
    Block {
        layout: "brackets@",
        constraints: "brackets@ in `[()]~[()\\[\\]]`\n`0~2` <= |brackets@| <= `6~20`\nbalanced(brackets@)",
        numbers: "|brackets@|;count(brackets@, \"(\")",
        conditions: "brackets@[2] = \")\"",
    },
    Block {
        layout: "h@ w@\nrepeat h@: row@",
        constraints: "1 <= h@, w@ <= `3~7`\nrow@ in [.#S]{w@}\n`~sum(count(row@, \"S\")) = 1~row@[1][1] = \".\"`",
        numbers: "h@;w@;count(row@, \"#\")",
        conditions: "row@[i][j] = row@[j][i];distinct(row@);row@[h@][w@] = \"#\"",
    },
    Block {
        layout: "n@\nrepeat n@: d@[n@]",
        constraints: "1 <= n@ <= 5\n0 <= d@ <= `1~99`\n`~d@[i][j] = d@[j][i]~d@[i][i] = 0~sum(sum(d@)) >= 1`",
        numbers: "d@[i][j];d@[j][i];d@[1][2];n@;max(sum(d@))",
        conditions: "distinct(d@)",
    },
    Block {
        layout: "n@ q@\nrepeat q@:\n    1 l@ r@ | 2 x@ | \"?\"",
        constraints: "1 <= n@, q@ <= `4~15`\n1 <= l@ <= r@ <= n@\n-5 <= x@ <= 5\n`~count(l@) >= 1`",
        numbers: "l@;r@;x@;count(x@);before(x@);sum(x@);min(x@);x@[i];l@[i+1]",
        conditions: "distinct(x@);sorted(l@)",
    },
    Block {
        layout: "q@\nrepeat q@:\n    \"add\" x@ | \"del\" k@ | \"many\" c@ y@[c@]",
        constraints: "1 <= q@ <= 10\n1 <= x@, y@ <= 9\n1 <= k@ <= before(x@)\n0 <= c@ <= 3",
        numbers: "k@;x@;c@;sum(y@);sum(sum(y@));q@",
        conditions: "distinct(y@)",
    },
    Block {
        layout: "kind@\nif kind@ = 1:\n    a@ b@\nelse:\n    a@\n    \"\"\n    c@[a@]",
        constraints: "kind@ in {1, 2, 5}\n0 <= a@ <= 4\na@ <= b@ <= 9\n1 <= c@ <= kind@",
        numbers: "kind@;a@;b@;sum(c@);c@[1]",
        conditions: "sorted(c@)",
    },
    Block {
        layout: "op@ real@\ndish@",
        constraints: "op@ in {\"L\", \"R\", \"up\"}\ndish@ in {\"pea soup\", \"tea\"}\n`-1.5~0~0.25` <= real@ <= `2~1000.5`\n`decimals(real@) <= 3~decimals(real@) = 2`\n`~if op@ = \"L\" then real@ >= 1`",
        numbers: "real@;real@ * 2",
        conditions: "op@ = \"R\";dish@ != \"tea\";real@ < 0.5",
    },
    Block {
        layout: "n@: 0..`3~9`\nrepeat n@ as at@:\n    a@[at@]: 1..at@\nb@[n@]: 1..5\nc@[n@]: 1..5",
        constraints: "b@[i] <= c@[i]",
        numbers: "sum(a@);b@[i];c@[j];n@",
        conditions: "distinct(b@, c@)",
    },
    Block {
        layout: "repeat t@ until \"0 0\":\n    a@ b@",
        constraints: "`0~1` <= t@ <= 6\n`0~1` <= a@ <= 3\n1 <= b@ <= 3",
        numbers: "t@;a@;b@;sum(b@)",
        conditions: "distinct(a@, b@)",
    },
];
