use super::*;

fn read_with(source: &str, text: &str) -> Result<Number> {
    read_in("game", source, text)
}

fn read_in(file: &str, source: &str, text: &str) -> Result<Number> {
    let constants = Constants::read(&[(file.to_owned(), source.into())])?;
    let category = |position: usize| Ok(Number::of([0x10, 0x20, 0x40][position]));
    parse(
        text,
        Names { constants: &constants, known: &["hero", "big-rock", "3DSkybox"], category: &category },
    )
}

fn said(source: &str, text: &str) -> String {
    let error = read_with(source, text).expect_err(text);
    format!("{} {}", error.message, error.help.unwrap_or_default())
}

#[test]
fn reads_what_code_writes() {
    for (text, bits) in [
        (" 0XfF ", 255),
        ("0b1_01", 5),
        ("-32768", 0x8000),
        ("−1", 0xFFFF),
        ("12.0", 12),
        ("007", 7),
        ("0o17", 15),
        ("1 << 3", 8),
        ("~2", 0xFFFD),
        ("~0x8000", 0x7FFF),
        ("0x1 | 0x4", 5),
        ("ALL ^ 8", 0xFFF7),
        ("2 + 4", 6),
        ("1<<1|1<<2", 6),
        ("(1 | 2) & ~(1)", 2),
        ("8 - 2 - 1", 5),
        ("(1 << 4) - 1", 15),
        ("0xFF & ~2 | 2", 255),
        ("(short) 0xFFFF", 0xFFFF),
        ("(short)(1 << 15)", 0x8000),
        ("(unsigned short)~2", 0xFFFD),
        ("(std::uint16_t)-1", 0xFFFF),
        ("static_cast<uint16>(0x10004)", 4),
        ("uint16(3)", 3),
        ("4 as u16", 4),
        ("4.toShort()", 4),
        ("16u", 16),
        ("1L", 1),
        ("0x1F_u32", 31),
        ("0b0001'0000", 16),
        ("1n << 4n", 16),
        ("~2u", 0xFFFD),
        ("u16::MAX >> 8", 255),
        ("HERO | BIG_ROCK", 0x30),
        ("big-rock", 0x20),
        ("Layer::Hero.bits()", 0x10),
        ("3DSkybox | 1", 0x41),
        ("-1 >>> 28", 15),
        ("ALL ^ 0x8000", 0x7FFF),
    ] {
        assert_eq!(read_with("", text).map(|number| number.bits(16)).ok(), Some(Some(bits)), "{text}");
    }
}

#[test]
fn a_suffix_keeps_its_width_in_a_wider_field() {
    for (text, bits) in [
        ("~2", !2),
        ("~2u", 0xFFFF_FFFD),
        ("~2ull", !2),
        ("~0u | 1ull << 40", 0x100_FFFF_FFFF),
        ("(uint32_t)-1", 0xFFFF_FFFF),
        ("(uint64_t)~0u", 0xFFFF_FFFF),
        ("1ULL << 63", 1 << 63),
    ] {
        assert_eq!(read_with("", text).unwrap().bits(64), Some(bits), "{text}");
    }
    assert_eq!(Number::of(-32769).bits(16), None);
    assert_eq!(layers_compiler::internal::prose::bit_list(0x8000_0000_0000_03F6), "bits 1, 2, 4 to 9, 63");
}

#[test]
fn never_guesses() {
    let deep = format!("{}1{}", "(~".repeat(400), ")".repeat(100));
    for (text, cause) in [
        ("", "not a whole"),
        ("0x", "not a whole"),
        ("--1", "not a whole"),
        ("0x-1", "not a whole"),
        ("1 |", "not a whole"),
        ("FFFF", "0xFFFF?"),
        ("1.000", "write 1000"),
        ("65,535", "write 65535"),
        ("0010", "base is unclear"),
        ("4.29E+09", "rounded"),
        ("0x1_0000_0000_0000_0000", "64 bits"),
        ("1 << 64", "shift"),
        ("가", "known name"),
        ("(1)", "negative"),
        ("1-2", "date"),
        ("2026-1-2", "date"),
        ("2^3", "power"),
        ("!2", "Rust"),
        ("1 || 2", "true or false"),
        ("1 << 2 + 1", "brackets"),
        ("3 | 4 ^ 1", "brackets"),
        ("6 & 3 << 1", "brackets"),
        ("(1 | 2", "not matched"),
        ("hreo", "`hero`?"),
        (&deep, "nested"),
        (&"1|".repeat(9000), "too long"),
    ] {
        assert!(said("", text).contains(cause), "{text}: {}", said("", text));
    }
}

#[test]
fn never_suggests_another_number() {
    for text in ["16uu", "1.5", "1,5", "12,34", "1I", "1O", "#16", "1e3", "0b12", "16z", "0.001"] {
        assert!(said("", text).ends_with(literal::FORMS), "{text}: {}", said("", text));
    }
}

#[test]
fn finds_constants_in_each_language() {
    for (extension, source) in [
        (
            "h",
            "#include <x.h>\n#define F(x) x\n#define A (1 << 1) /* B = 9 */\n#define B (A | \\\n 4u) // B = 9",
        ),
        (
            "java",
            "public class Bits {\n  public static final short A = 2, B = A\n    | 4;\n  String s = \"B = 9\";\n}",
        ),
        (
            "rs",
            "pub const B: u16 = !0xFFF9 & (A | 4);\npub const A: u16 = 0b10;\nfn f<'a>(x: &'a str) -> bool { B == 9 }",
        ),
        ("hpp", "enum Bits : uint16_t\n{\n  Z = 1,\n  A,\n  B = A * 3\n};\nenum Other { X, Y };"),
        ("cs", "[Flags] enum Bits { None = 0, A = 1 << 1, B = A | 4 }"),
        (
            "py",
            "class Bits(IntFlag):\n    \"\"\"\n    B = 9\n    \"\"\"\n    A: int = 2  # B = 9\n    B = (A\n      | 4)",
        ),
        ("lua", "local Bits = { A = 2, -- B = 9\n B = 2 + 4 }\n--[[\nB = 9 ]]"),
        ("js", "export const Bits = Object.freeze({ A: 0x2, B: 0x6 });"),
        ("go", "const (\n  A = 2\n  B = A | 4\n)"),
        ("kt", "object Bits { const val A: Short = 2; const val B = (A + 4).toShort() }"),
    ] {
        for file in [format!("bits.{extension}"), "bits".to_owned()] {
            let read = read_in(&file, source, "Bits.B << 8 | A");
            assert_eq!(
                read.map(|number| number.value).map_err(|it| it.message),
                Ok(0x602),
                "{file}: {source}"
            );
        }
    }
}

#[test]
fn what_is_no_constant_matters_only_if_it_is_used() {
    let source = "hero = new Hero();\nA = f(1);\nB = B + 1;\nC = 1;\nC |= 2;\nenum X { D = 1 }\nenum Y { D = 2, \
                  E = D }\nALL = 7;";
    assert_eq!(read_with(source, "hero | X::D | E << 8 | ALL << 12").unwrap().value, 0x7211);
    for (text, cause) in
        [("A", "game:2"), ("B", "game:3"), ("C", "game:5"), ("D", "1 at game:6, and 2 at game:7")]
    {
        assert!(said(source, text).contains(cause), "{}", said(source, text));
    }
    assert!(said("hero = 3", "hero").contains("also the name"));
}

const AVIAN: &str = "#[derive(PhysicsLayer, Default)]\nenum L { Prop, #[default] Ground, Hero }\n";

#[test]
fn reads_each_language_as_it_is_meant() {
    for (file, source, text, value) in [
        ("a.rs", "#[derive(PhysicsLayer, Default)]\nenum L { #[default] Ground, Prop, Hero }", "L::Hero", 4),
        ("a.rs", AVIAN, "L::Ground << 4 | L::Prop", 0x12),
        ("a.rs", AVIAN, "[L::Ground, L::Hero]", 5),
        ("a.rs", AVIAN, "L::all_bits() & !L::Prop.to_bits()", 5),
        ("a.rs", "enum L { A, #[serde(rename = \"b\")] B, C }", "L::C", 2),
        ("a.rs", "const A: Group = Group::GROUP_1;\nconst M: Group = A\n    .union(Group::GROUP_3);", "M", 5),
        ("a.rs", "const M: Group = Group::from_bits_truncate(0b110).difference(Group::GROUP_2);", "M", 4),
        ("a.rs", "const M: u16 = Group::all().bits() as u16;", "M", 0xFFFF),
        ("a.rs", "bitflags! { struct F: u8 { const A = 1; const B = Self::A.bits() << 2; } }", "F::all()", 5),
        (
            "a.rs",
            "const A: u16 = 2; const M: u32 = !A as u32; const N: u16 = !A >> 8;",
            "M << 8 | N",
            0xFFFDFF,
        ),
        ("a.rs", "const A: u8 = 1; impl M { const A: u8 = A | 2; }", "M::A", 3),
        ("a.cs", "enum L { Ground, [Obsolete] Old, Player }", "Player", 2),
        ("a.cs", "enum L { Ground, [Name(\"a, b\"), X] Old,\n#region r\n Player }", "Player", 2),
        ("a.h", "enum L { Ground, Old [[deprecated]], Player };", "Player", 2),
        ("a.h", "#define A 1 << 2\n#define M (0xFFFF & ~A)", "M", 0xFFF8),
        ("a.h", "#define A 1 << 2\n#define M A | 1", "M", 5),
        ("a.h", "typedef enum { A, B } Cat;\nconst uint16_t M = ~B;", "Cat::B << 16 | M", 0x1FFFE),
        ("a.h", "#ifndef A_H\n#define A_H\nconstexpr Bits A = 2;\n#endif", "A", 2),
        ("a.py", "if debug:\n    B = 1\nA = 2", "A", 2),
        ("a.rs", "const A: u8 = 2;\nmod mask { use super::*; const M: u8 = A | 1; }", "M", 3),
        ("a.py", "WALL, PLAYER, ENEMY = 1, 2, 4", "ENEMY", 4),
        ("a.py", "X = 16 // 2\nY = 2 ** 4 | X", "Y", 24),
        (
            "a.py",
            "class Cat:\n    A = 1\n    B = 2\nclass Mask:\n    A = Cat.B\n    B = A | 4\nC = 8",
            "Cat.B << 8 | Mask.B << 4 | C",
            0x268,
        ),
        ("a.py", "B = 2\nclass Mask:\n    A = B | 1\n    B = 8", "Mask.A", 3),
        ("a.py", "M = pymunk.ShapeFilter.ALL_MASKS() ^ 1", "M & 0xFF", 0xFE),
        ("a.lua", "WALL = 1\nMASK = {}\nMASK.WALL = WALL + 2^2", "MASK.WALL << 4 | WALL", 0x51),
        ("a.lua", "local A = 9\nlocal M = {}\nM.A = bit.bor(1, bit.lshift(1, 2))\nreturn M", "Cat.A", 5),
        ("masks.lua", "return { A = 3 }", "Masks.A", 3),
        ("a.js", "var cats = { hero: 2 }, other = 1", "cats.hero | hero", 0x12),
        (
            "a.ts",
            "const A: number = 1\n  | 2\nexport const K = { A, B: { C: A << 2 } } as const",
            "K.A | K.B.C",
            15,
        ),
        ("a.kt", "const val A = 1 shl 2\nconst val M = A or 1 shl 1", "M", 10),
        ("a.kt", "class B { companion object {\n val A = 2\n } }", "B.A or 1", 3),
        ("a.swift", "enum Cat {\n  static let a: UInt32 = 1 << 1 + 1\n}", "Cat.a", 3),
        ("a.gd", "enum L { A, B }\nconst M := L.B << 3 # c", "M", 8),
        (
            "a.java",
            "class B { static final long A = 1L << 40, C = 1 << 31; }",
            "A + C",
            (1 << 40) - (1 << 31),
        ),
    ] {
        let read = read_in(file, source, text).map(|number| number.value).map_err(|it| it.message);
        assert_eq!(read, Ok(value), "{text} in {source}");
    }
}

#[test]
fn refuses_with_the_real_cause() {
    for (file, source, text, cause) in [
        (
            "a.java",
            "enum Mask { HERO(4), WALL(2); final int bits; }",
            "Mask.HERO",
            "a.java:1, cannot be calculated: a member of a Java",
        ),
        ("a.java", "enum Mask { HERO, WALL; int bit() { return 1 << ordinal(); } }", "WALL", "is an object"),
        ("a.kt", "enum class Mask(val bits: Int) {\n HERO(4),\n WALL(2)\n}", "Mask.WALL.bits", "a.kt:3"),
        ("a.java", "class Category { static final short PLAYER = 2; }", "Mask.PLAYER", "have no `Mask`"),
        ("a.java", "class Category { static final short ALL = 2; }", "Mask.ALL", "have no `Mask`"),
        (
            "a.java",
            "class Category { static final short A = 2; }",
            "Category.hero",
            "`Category` has no `hero`",
        ),
        ("a.py", "PLAYER = 2", "Mask.PLAYER", "have no `Mask`"),
        ("a.py", "", "Mask.HERO", "probably not the category"),
        ("a.js", "const K = { A: 1, B: 2 }, MASKS = { [K.A]: K.B }", "MASKS.A", "`MASKS` has no `A`"),
        ("a.js", "const A = 1 << 32", "A", "shift"),
        ("a.js", "let A = 1\nfunction f() { A = 2 }", "A", "1 at a.js:1, and 2 at a.js:2"),
        ("a.js", "let n = 0\nconst A = 1 << n++", "n", "not a plain declaration"),
        ("a.js", "const A = debug\n  ? 1\n  : 2", "A", "`debug`"),
        ("a.py", "A = 1\nif hard: A = 2", "A", "a.py:2"),
        ("a.py", "A, B = pair()", "A", "not a plain declaration"),
        ("a.py", "A = 1,", "A", "not a plain declaration"),
        ("a.py", "A = 1 or 2", "A", "has `or`"),
        ("a.py", "A = auto()\nB = A | 1", "B", "it needs `A`, at a.py:1: `auto()` calls `auto`"),
        ("a.h", "enum { A,\n#ifdef X\n B,\n#endif\n C };", "C", "how the game is compiled"),
        ("a.h", "enum { A, MORE(x), C };", "C", "it needs `MORE`"),
        ("a.h", "constexpr int A{4};", "A", "a.h:1, but not in a declaration"),
        ("a.rs", AVIAN, "L::Hero as u32", "the position"),
        (
            "a.rs",
            "#[derive(PhysicsLayer)] enum L { A, #[cfg(test)] B, C }",
            "L::C",
            "how the game is compiled",
        ),
        ("a.rs", "const M: u16 = !0 >> 4;", "M", "shift"),
        ("a.txt", "X = 16 // 2\n;", "X", "16 in one language and 8 in another"),
        ("a.js", "import { A } from 'b'\nconst G = { A: 8 }\nconst M = A | 1", "M", "is imported"),
        ("a.js", "import {\n  B as A,\n} from 'b'\nconst M = A | 1", "M", "is imported"),
        ("a.js", "import { Cat } from 'b'\nconst A = 8\nconst M = Cat.A | 1", "M", "have no `Cat`"),
        ("a.py", "from b import *\nclass Tile:\n    A = 8\nM = A | 1", "M", "only in another class"),
        (
            "a.rs",
            "const A: u32 = 8;\nmod mask { use super::cat::A; const M: u32 = A | 1; }",
            "M",
            "is imported",
        ),
        (
            "a.rs",
            "const A: u32 = 8;\nmod mask { use crate::cat::*; const M: u32 = A | 1; }",
            "M",
            "inherited",
        ),
        ("a.java", "class G { int A = 1; class H extends Base { int M = A | 8; } }", "H.M", "inherited"),
        ("a.cs", "class G { const int A = 1; class H : Base { const int M = A | 8; } }", "H.M", "inherited"),
        ("a.js", "const Cat = { A: 1, ...hard }", "Cat.A", "may replace"),
        ("a.js", "const Cat = { A: 1 }\nObject.assign(Cat, hard)", "Cat.A", "may replace"),
        ("a.lua", "local C = { A = 1 }\nC['A'] = 16\nreturn C", "A", "may replace"),
        ("a.py", "A = 8\nA //= 2", "A", "a.py:2"),
        ("a.js", "let A = 8\nA >>>= 1", "A", "a.js:2"),
        ("a.js", "let A = 0\nA ||= 4", "A", "a.js:2"),
        ("a.h", "using Bits = uint16_t;\nconstexpr Bits M = ~2;", "M", "width of its type"),
        ("a.rs", "type Bits = u16;\nconst M: Bits = !2;", "M", "width of its type"),
        ("a.h", "#if 0\n#define A 2\n#endif", "A", "under a condition"),
        (
            "a.h",
            "#ifndef A_H\n#define A_H\n#ifdef OLD\nconst int A = 2;\n#endif\n#endif",
            "A",
            "under a condition",
        ),
        ("a.h", "#define A 2\n#undef A", "A", "#undef"),
        ("a.rs", "#[cfg(test)]\nconst A: u8 = 2;", "A", "under a condition"),
        ("a.py", "if False:\n    A = 2", "A", "under a condition"),
        ("a.lua", "if false then\n  A = 2\nend", "A", "under a condition"),
        ("a.c", &"{".repeat(200), "1", "a.c:1: the code is nested"),
    ] {
        let said = read_in(file, source, text).expect_err(source).message;
        assert!(said.contains(cause), "{text} in {source}: {said}");
    }
}

#[test]
fn a_long_name_is_not_copied_for_each_member() {
    let letters: Vec<char> = ('a'..='z').chain('A'..='Z').collect();
    let member = |n: usize| [letters[n / 52 / 52], letters[n / 52 % 52], letters[n % 52], ','];
    let members: String = (0..120_000).flat_map(member).collect();
    let source = format!("enum {} {{ {members} LAST }};", "N".repeat(500_000));
    assert_eq!(read_in("a.h", &source, "LAST").unwrap().value, 120_000);
}
