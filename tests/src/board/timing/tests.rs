use super::*;

const FLASH: u32 = 0x1_0000;
const BLOCK_1: u32 = 0x5_0000;

const MOV: u16 = 0x4600; // mov r0, r0
const LDR: u16 = 0x6808; // ldr r0, [r1]
const STR: u16 = 0x6008; // str r0, [r1]
const SUBS: u16 = 0x3901; // subs r1, #1
const BNE: u16 = 0xD1F3;
/// One pixel of a solid area: twelve instructions in three lines of flash.
const STROBE: [u16; 12] = [SUBS, STR, MOV, MOV, MOV, MOV, MOV, STR, MOV, MOV, MOV, BNE];

fn run(pipeline: &mut Pipeline, halfwords: &[u16], pass: &Pass, next: u32) -> u64 {
    let bytes: Vec<_> = halfwords.iter().flat_map(|halfword| halfword.to_le_bytes()).collect();
    pipeline.run(&decode(&bytes).collect::<Vec<_>>(), pass, next)
}

fn straight(pipeline: &mut Pipeline, halfwords: &[u16], pass: Pass) -> u64 {
    run(pipeline, halfwords, &pass, pass.start + 2 * halfwords.len() as u32)
}

fn looped(pipeline: &mut Pipeline, halfwords: &[u16], start: u32) -> u64 {
    run(pipeline, halfwords, &at(start), start)
}

fn at(start: u32) -> Pass {
    Pass { start, ..Pass::default() }
}

#[test]
fn each_kind_of_instruction_costs_what_the_table_says() {
    let cases: &[(&str, &[u16], u64)] = &[
        ("mov; and.w; mul; umull", &[MOV, 0xF404, 0x537F, 0xFB05, 0xF10B, 0xFBA2, 0x0103], 4),
        ("ldr; ldr; ldr", &[LDR; 3], 4),
        ("ldr; mov; ldr", &[LDR, MOV, LDR], 5),
        ("ldr r0, [pc]; ldr r0, [sp]; ldrsb r0, [r1, r2]", &[0x4800, 0x9800, 0x5688], 4),
        ("ldr.w r2, [sl], #4; ldrsh.w r0, [r1]", &[0xF85A, 0x2B04, 0xF9B1, 0x0000], 3),
        ("str; str r0, [sp]; str.w r6, [r9, #4]", &[STR, 0x9000, 0xF8C9, 0x6004], 3),
        ("str.w r0, [r1], #4", &[0xF841, 0x0B04], 1),
        ("str r0, [r1, r2]; str.w r0, [r1, r2, lsl #2]", &[0x5088, 0xF841, 0x0022], 4),
        ("push {r4-r7, lr}", &[0xB5F0], 6),
        ("ldmia.w sp!, {r8-fp}", &[0xE8BD, 0x0F00], 5),
        ("stmia r0!, {r2, r3}", &[0xC00C], 3),
        ("ldrd r8, r6, [r1]; strd r0, r1, [r2], #8", &[0xE9D1, 0x8600, 0xE8E2, 0x0102], 6),
        ("tbb [pc, r0]", &[0xE8DF, 0xF000], 2),
        ("udiv; sdiv", &[0xFBB0, 0xF0F1, 0xFB90, 0xF0F1], 14),
    ];
    for &(name, code, cycles) in cases {
        assert_eq!(straight(&mut Pipeline::new(0), code, at(SRAM_L)), cycles, "{name}");
    }
}

#[test]
fn a_loop_costs_by_where_it_lies() {
    let rounds = |control, start| {
        let mut pipeline = Pipeline::new(control);
        [(); 2].map(|()| looped(&mut pipeline, &STROBE, start))
    };
    assert_eq!(rounds(0, SRAM_L), [14, 14]);
    assert_eq!(rounds(0, SRAM_U), [14 + 6, 14 + 6]);
    assert_eq!(rounds(0, FLASH), [14 + 3 * 5, 14 + 3 * 5]);
    assert_eq!(rounds(0, FLASH + 2), [14 + 4 * 5, 14 + 4 * 5]);
    // Four instructions hide all but one cycle of the next line's prefetch.
    assert_eq!(rounds(ALL_ON, FLASH), [14 + 5 + 1 + 1, 14]);
    assert_eq!(rounds(0x08, FLASH), [14 + 3 * 5, 14]);
}

#[test]
fn a_branch_that_is_not_taken_keeps_its_line() {
    let mut pipeline = Pipeline::new(0);
    assert_eq!(straight(&mut pipeline, &[SUBS, BNE], at(FLASH)), 2 + 5);
    assert_eq!(straight(&mut pipeline, &[MOV, MOV], at(FLASH + 4)), 2);
}

#[test]
fn a_set_of_the_cache_holds_four_lines() {
    let second_round = |lines: u32, apart: u32| {
        let mut pipeline = Pipeline::new(ALL_ON);
        let mut round =
            || (0..lines).map(|line| looped(&mut pipeline, &[BNE], FLASH + line * apart)).sum();
        [round(), round()][1]
    };
    let cycles: [u64; 3] = [second_round(4, 64), second_round(5, 64), second_round(5, 16)];
    assert_eq!(cycles, [4 * 3, 5 * (3 + 5), 5 * 3]);
}

#[test]
fn loads_from_flash_follow_the_control_of_their_block() {
    let mut pipeline = Pipeline::new(ALL_ON);
    pipeline.flash.configure(1, 0);
    let load = |pipeline: &mut Pipeline, address| {
        straight(pipeline, &[MOV, LDR], Pass { flash_loads: vec![address], ..at(SRAM_L) }) - 3
    };
    let waits = [FLASH, FLASH + 4, BLOCK_1, BLOCK_1, FLASH].map(|from| load(&mut pipeline, from));
    assert_eq!(waits, [5, 0, 5, 5, 0]);
    pipeline.flash.configure(0, ALL_ON | INVALIDATE);
    assert_eq!(load(&mut pipeline, FLASH), 5);
}

#[test]
fn stores_to_a_peripheral_wait_for_each_other() {
    let cycles = |code: &[u16]| {
        straight(&mut Pipeline::new(0), code, Pass { wrote_peripheral: true, ..at(SRAM_L) })
    };
    assert_eq!(cycles(&[STR, STR, STR]), 9);
    assert_eq!(cycles(&[STR, MOV, MOV, MOV, STR]), 5);
    assert_eq!(cycles(&[STR, 0x9000]), 2);
}
