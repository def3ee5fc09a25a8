/* The bootloader owns flash below 0xC000. Block 0 holds all that the title, play, calibration and
   the saves need. Block 1 is less proven, is not cached, and holds the cold code and the saves.

   No access may straddle 0x20000000, so each static lies in one bank of RAM. The stack is at the
   very bottom: if it overflows, it runs into nothing and faults, and never reaches a static. */
MEMORY
{
  FLASH : ORIGIN = 0x0000C000, LENGTH = 208K
  COLD  : ORIGIN = 0x00040000, LENGTH = 128K
  LOWER : ORIGIN = 0x1FFF0000, LENGTH = 64K
  RAM   : ORIGIN = 0x20000000, LENGTH = 64K
}

_stack_end = ORIGIN(LOWER);
/* The stack has 24K, less what the rest of the bank overruns by, as with a much slower strobe. */
_lower_room = (LENGTH(LOWER) - SIZEOF(.fast_code) - SIZEOF(.lower_bank)) & ~7;
_stack_start = _stack_end + MIN(24K, _lower_room);
ASSERT(_lower_room >= 21K, "the fast code leaves the stack too little room");
_stext = 0xC418;

/* The chip reads its flash configuration at 0x400 only. The vendor's images carry this copy. */
SECTIONS
{
  .flash_config 0xC400 :
  {
    LONG(0xFFFFFFFF) LONG(0xFFFFFFFF) LONG(0xFFFFFFFF) LONG(0xFFFFFFFE)
  } > FLASH

  /* For src/flash.rs. `cargo xtask firmware` fills in the second word, a CRC-32. */
  .cold_seal 0xC410 :
  {
    LONG(SIZEOF(.cold)) LONG(0)
  } > FLASH
} INSERT AFTER .vector_table;

/* The routines that a change of screen spends its time in. SRAM_L has no wait states, whereas flash
   has a cache of only 256 bytes, and none that works on the first silicon. The core has no unsafe
   code to choose a section with, so they are picked by mangled name. The build fails if a pattern
   matches nothing. */
SECTIONS
{
  .fast_code _stack_start :
  {
    _fast_code_start = .;
    *(.fast_code)
    /* The LCD's bus */
    *(.text.*5paint4send* .text.*5paint10send_alike* .text.*3lcd*7command* .text.*lcd*10fill_solid*)
    /* The compositor */
    *(.text.*5paint*6region* .text.*5paint6canvas*fill*)
    *(.text.*6Canvas4span* .text.*6Canvas5glyph* .text.*6Canvas4text*)
    /* Opening a replay, which plays the whole game */
    *(.text.*5rules5board*3dig* .text.*5rules5board*5apply* .text.*5rules6layout*3add*)
    *(.text.*8Position7targets* .text._RNCNvM*7MoveLog*5moves*)
    /* A hint that pans the board */
    *(.text.*5teach5chart*4fill* .text._RNvM*6solver*6chance* .text.*4hint*9next_mark*)
    . = ALIGN(4);
    _fast_code_end = .;
  } > LOWER AT > FLASH
} INSERT AFTER .text;
_fast_code_source = LOADADDR(.fast_code);

/* It comes after the fast code, whose patterns thus choose first. */
SECTIONS
{
  .cold :
  {
    INCLUDE cold.x
    . = ALIGN(4);
  } > COLD
} INSERT AFTER .gnu.sgstubs;

/* Start-up leaves this alone, so it may hold only `MaybeUninit`s. */
SECTIONS
{
  .lower_bank (NOLOAD) : ALIGN(8)
  {
    *(.lower_bank)
  } > LOWER
} INSERT AFTER .rodata;
