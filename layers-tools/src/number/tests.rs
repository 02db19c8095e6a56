use super::*;

fn read_with(source: &str, text: &str) -> Result<Number> {
    let constants = Constants::read(&[("game".to_owned(), source.into())])?;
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
    assert_eq!(bit_list(0x8000_0000_0000_03F6), "bits 1, 2, 4 to 9, 63");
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
        ("(1 | 2", "partner"),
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
    for source in [
        "#include <x.h>\n#define F(x) x\n#define A (1 << 1) /* B = 9 */\n#define B (A | \\\n 4u) // B = 9",
        "public class Bits {\n  public static final short A = 2, B = A\n    | 4;\n  String s = \"B = 9\";\n}",
        "pub const B: u16 = !0xFFF9 & (A | 4);\npub const A: u16 = 0b10;\nfn f<'a>(x: &'a str) -> bool { B == 9 }",
        "enum Bits : uint16_t\n{\n  Z = 1,\n  A,\n  B = A * 3\n};\nenum Other { X, Y };",
        "[Flags] enum Bits { None = 0, A = 1 << 1, B = A | 4 }",
        "class Bits(IntFlag):\n    \"\"\"\n    B = 9\n    \"\"\"\n    A: int = 2  # B = 9\n    B = (A\n      | 4)",
        "local Bits = { A = 2, -- B = 9\n B = 2 + 4 }\n--[[\nB = 9 ]]",
        "export const Bits = Object.freeze({ A: 0x2, B: 0x6 });",
        "const (\n  A = 2\n  B = A | 4\n)",
        "object Bits { const val A: Short = 2; const val B = (A + 4).toShort() }",
    ] {
        assert_eq!(
            read_with(source, "Bits.B << 8 | A").map(|number| number.value).map_err(|it| it.message),
            Ok(0x602),
            "{source}"
        );
    }
}

#[test]
fn what_is_no_constant_matters_only_if_it_is_used() {
    let source = "hero = new Hero();\nA = f(1)\nB = B + 1\nC = 1\nC |= 2\nenum X { D = 1 }\nenum Y { D = 2, \
                  E = D }\nALL = 7";
    assert_eq!(read_with(source, "hero | X::D | E << 8 | ALL << 12").unwrap().value, 0x7211);
    for (text, cause) in
        [("A", "game:2"), ("B", "game:3"), ("C", "game:5"), ("D", "1 at game:6, and 2 at game:7")]
    {
        assert!(said(source, text).contains(cause), "{}", said(source, text));
    }
    assert!(said("hero = 3", "hero").contains("also the name"));
}
