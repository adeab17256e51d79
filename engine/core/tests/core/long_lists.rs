//! Files with long lists are changed, written and searched item by item, with the same results.

use nightjar_core::{
    DataFile, FileKind, Files, GameData, Location, Parsed, Problem, Problems, field,
    internal::toml::TextStyle,
};
use nightjar_testkit::seeded;
use proptest::{collection::vec, prelude::*};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

const PATH: &str = "assets/yard/yard.toml";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Yard {
    title: String,
    #[serde(default)]
    posts: Vec<Post>,
    #[serde(default)]
    stones: Vec<Post>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Post {
    at: [u8; 2],
    /// What is written on it.
    sign: Option<String>,
}

impl DataFile for Yard {
    const PATH: &'static str = PATH;
}

impl GameData for Yard {
    const NAME: &'static str = "yard";

    fn kinds() -> Vec<FileKind> {
        vec![
            FileKind::toml::<Self>()
                .with_long_list("posts", |yard: &Self| &yard.posts, |yard| &mut yard.posts)
                .with_long_list("stones", |yard: &Self| &yard.stones, |yard| &mut yard.stones),
        ]
    }

    fn gather(parsed: &Parsed) -> Option<Self> {
        parsed.one::<Self>().as_deref().cloned()
    }

    fn validate(&self, _: &mut Problems) {}
}

/// An item's x, and which way it is written.
type Spelt = (u8, u8);

fn array(key: &str, items: &[Spelt]) -> String {
    let item = |&(x, style): &Spelt| match style {
        0 => format!("  {{ at = [{x}, 0] }}, # ] }} \"\n"),
        1 => format!("  # [[{key}]] 기둥\n\n\t{{at=[{x}.0,0]}},\n"),
        2 => format!("  {{ at = [{x}, 0] }}, "),
        3 => format!("  {{\n    at = [\n{x}, # x\n0],\n  }}\n  ,\n"),
        4 => format!("  {{ at = [{x}, 0], sign = \"\"\"\n  {{ at = [1, 1] }},\n\"\"\" }},\n"),
        _ => format!("    {{ at = [{x}, 0] }},\n"),
    };
    format!("{key} = [ # all\n{}]\n", items.iter().map(item).collect::<String>())
}

fn table(key: &str, &(x, style): &Spelt) -> String {
    match style {
        0 => format!("\n# About {x}.\n[[{key}]] # ]]\nat = [{x}, 0] # here\n"),
        1 => format!("  [[ {key} ]]\n  at = [\n{x}.0,\n0,\n]\n# Trailing.\n\n"),
        2 => format!("[[{key}]]\nsign = '''\n[[{key}]]\n'''\nat = [{x}, 0]\n"),
        _ => format!("\n[[{key}]]\nat = [{x}, 0]\n"),
    }
}

fn file(layout: u8, posts: &[Spelt], stones: &[Spelt]) -> Vec<u8> {
    let tables = |key, items: &[Spelt]| items.iter().map(|it| table(key, it)).collect::<String>();
    let ((early, late), title) = (posts.split_at(posts.len() / 2), "title = \"a = [\"\n");
    let lists = match layout % 4 {
        0 => array("posts", posts) + &array("stones", stones),
        1 => array("stones", stones) + &tables("posts", posts),
        2 => tables("posts", early) + &tables("stones", stones) + &tables("posts", late),
        _ => array("'posts'", posts) + &tables("stones", stones),
    };
    let text = format!("{title}{lists}");
    match layout / 4 {
        0 => text.into_bytes(),
        1 => text.trim_end().replace('\n', "\r\n").into_bytes(),
        _ => TextStyle::of(b"\xff\xfe").encode(&text),
    }
}

fn read(bytes: &[u8]) -> Parsed {
    Parsed::read::<Yard>(&Files::from_iter([(PATH, bytes)]))
}

fn edited(parsed: &Parsed, change: impl FnOnce(&mut Yard)) -> Parsed {
    let (mut yard, mut parsed) = (Yard::gather(parsed).expect("it parses"), parsed.clone());
    change(&mut yard);
    parsed.put("", yard);
    parsed
}

fn apply(yard: &mut Yard, (what, at, to): (u8, usize, u8)) {
    let items = if what % 2 == 0 { &mut yard.posts } else { &mut yard.stones };
    let (length, post) = (items.len(), Post { at: [to, 0], sign: None });
    match what / 2 {
        0 => items.push(post),
        1 => items.insert(at % (length + 1), post),
        _ if length == 0 => yard.title.push('!'),
        2 | 3 => drop(items.remove(at % length)),
        4 => items.swap(at % length, usize::from(to) % length),
        5 => items[at % length].sign = (to % 2 == 0).then(|| "new".to_owned()),
        6 => items[at % length].at[0] = to,
        7 => items.truncate(at),
        _ => items[at % length].at[1] += 1,
    }
}

/// Few values, so that many items are equal.
fn items() -> impl Strategy<Value = Vec<Spelt>> {
    prop_oneof![vec((0..3u8, 0..12u8), 0..30), vec((0..40u8, 0..12u8), 0..30)]
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn writing_item_by_item_gives_the_bytes_that_writing_the_whole_file_does(
        (layout, posts, stones) in (0..12u8, items(), items()),
        edits in vec((0..20u8, 0..30usize, prop_oneof![0..3u8, 0..60u8]), 1..4),
    ) {
        let bytes = file(layout, &posts, &stones);
        let before = read(&bytes);
        let after = edited(&before, |yard| edits.into_iter().for_each(|edit| apply(yard, edit)));
        let whole = after.encode(PATH, Some(&bytes)).expect("it parses");
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        if let Some(by_items) = after.encode_changes(PATH, &before) {
            prop_assert!(by_items == whole, "{}\n-- and not --\n{}", text(&by_items), text(&whole));
        }
    }

    #[test]
    fn a_problem_gets_the_place_that_parsing_the_whole_file_gives(
        (layout, posts, stones) in (0..12u8, items(), items()),
        named in vec((prop_oneof![Just("posts"), Just("stones")], 0..30usize), 1..4),
    ) {
        let files = Files::from_iter([(PATH, file(layout, &posts, &stones))]);
        let warn = |&(key, index)| Problem::warning(PATH, "").in_field(field![key, index, "at"]);
        let mut problems: Problems = named.iter().map(warn).collect();
        problems.locate(&files);
        let text = files.text(PATH).expect("it is there");
        let document = toml_edit::Document::parse(&*text).expect("it parses");
        for (problem, &(key, index)) in problems.iter().zip(&named) {
            let list = document.get(key);
            let value = list.and_then(|list| list.get(index)?.get("at")).or(list);
            let span = value.and_then(toml_edit::Item::span).unwrap_or_default();
            prop_assert_eq!(&problem.location, &Some(Location::of(span, &text)));
        }
    }
}

#[test]
fn moving_adding_and_removing_never_read_the_items_far_from_them() {
    let items: Vec<Spelt> = (0..100).map(|x| (x, 9)).collect();
    let changes: [fn(&mut Yard); 4] = [
        |yard| [10, 90].into_iter().for_each(|index| yard.posts[index].at[1] = 7),
        |yard| yard.stones.push(Post { at: [1, 2], sign: None }),
        |yard| yard.posts.retain(|post| post.at[0] % 45 != 0),
        |yard| yard.title.push('!'),
    ];
    // No parser takes this item, so it must come through unread.
    let spoilt = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace("[30, 0]", "[30, ?]");
    for (layout, change) in (0..3).flat_map(|layout| changes.map(|change| (layout, change))) {
        let bytes = file(layout, &items, &items);
        let mut before = read(&bytes);
        let after = edited(&before, change);
        before.note_encoded(PATH, spoilt(&bytes).into_bytes().into());
        let whole = after.encode(PATH, Some(&bytes)).expect("it parses");
        assert_eq!(after.encode_changes(PATH, &before), Some(spoilt(&whole).into_bytes()));
    }
}

#[test]
fn values_set_in_two_long_lists_at_once_reach_the_file_and_its_tree() {
    let items: Vec<Spelt> = (0..5).map(|x| (x, 9)).collect();
    let mut parsed = read(&file(0, &items, &items));
    let mut tree = parsed.tree(PATH).expect("it parses");
    let post = json!({ "at": [8, 8] });
    let changes = [(field!["posts", 3, "at", 1], json!(7)), (field!["stones", 5], post.clone())];
    assert!(parsed.set_values(PATH, &changes, &mut tree));
    let changes = [(field!["stones", 0, "sign"], json!("x")), (field!["posts"], json!([post]))];
    let yard = Yard::gather(&parsed).expect("it parses");
    assert_eq!((yard.posts[3].at, yard.stones[5].at, yard.posts[4].at), ([3, 7], [8, 8], [4, 0]));
    assert_eq!(Some(&tree), parsed.tree(PATH).as_ref());

    assert!(parsed.set_values(PATH, &changes, &mut tree));
    let yard = Yard::gather(&parsed).expect("it parses");
    assert_eq!((yard.posts.len(), yard.stones.len()), (1, 6));
    assert_eq!(Some(tree), parsed.tree(PATH));
}

#[test]
fn values_written_into_the_tree_reach_the_file_and_are_normalized_later() {
    let items: Vec<Spelt> = (0..5).map(|x| (x, 9)).collect();
    let start = read(&file(0, &items, &items));
    let (mut parsed, mut tree) = (start.clone(), start.tree(PATH).expect("it parses"));
    let fields = [field!["stones", 4], field!["posts", 3], field!["posts", 1]];
    for (field, x) in fields.iter().zip(7..) {
        *field.place(&mut tree).expect("it is there") = json!({ "at": [x, 1] });
    }
    parsed.take_values(PATH, &fields, &mut tree);
    let yard = Yard::gather(&parsed).expect("it parses");
    let xs = |posts: &[Post]| posts.iter().map(|post| post.at[0]).collect::<Vec<_>>();
    assert_eq!((xs(&yard.posts), xs(&yard.stones)), (vec![0, 9, 2, 8, 4], vec![0, 1, 2, 3, 7]));
    assert_eq!(tree["posts"][1], json!({ "at": [9, 1] }));

    parsed.normalize_tree(PATH, &start, &mut tree);
    assert_eq!(tree["posts"][1], json!({ "at": [9, 1], "sign": null }));
    assert_eq!(Some(&tree), parsed.tree(PATH).as_ref());

    let before = (parsed.clone(), tree.clone());
    tree["posts"][3]["at"][0] = json!(300);
    parsed.take_values(PATH, &fields, &mut tree);
    assert!(parsed.same_file(&before.0, PATH) && tree == before.1, "a `u8` cannot hold that");
}

#[test]
fn an_item_that_is_set_to_itself_in_another_spelling_leaves_the_tree_as_it_was() {
    let items: Vec<Spelt> = (0..2).map(|x| (x, 9)).collect();
    let mut parsed = read(&file(0, &items, &items));
    let before = parsed.tree(PATH).expect("it parses");
    let [first, second] = [0, 1].map(|x| json!({ "at": [x, 0] }));
    for change in [(field!["posts", 1], second.clone()), (field!["posts"], json!([first, second]))]
    {
        let mut tree = before.clone();
        assert!(parsed.set_values(PATH, &[change], &mut tree));
        assert_eq!(tree, before);
    }
}
