//! x
use mines_tests::figures::*;
fn main(){ let t=std::time::Instant::now(); let a:Vec<String>=std::env::args().collect();
 for k in &a[1..] { for f in match k.as_str(){"d"=>drawing(),"r"=>response(),_=>solving(500,20)} {println!("{f}");} println!("{:?}",t.elapsed()); }}
