/* The bootloader owns flash below 0xC000. Code, glyphs and statics stay in block 0, which ends at
   0x40000. Only the end of the texts lies in block 1, which is less proven and holds the saves.

   No access may straddle 0x20000000, so each static lies in one bank of RAM. The stack is at the
   very bottom: if it overflows, it runs into nothing and faults, and never reaches a static. */
MEMORY
{
  FLASH : ORIGIN = 0x0000C000, LENGTH = 0x44000
  STACK : ORIGIN = 0x1FFF0000, LENGTH = 32K
  LOWER : ORIGIN = 0x1FFF8000, LENGTH = 32K
  RAM   : ORIGIN = 0x20000000, LENGTH = 64K
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
_stext = 0xC410;

/* The chip reads its flash configuration at 0x400 only. The vendor's images carry this copy. */
SECTIONS
{
  .flash_config 0xC400 :
  {
    LONG(0xFFFFFFFF) LONG(0xFFFFFFFF) LONG(0xFFFFFFFF) LONG(0xFFFFFFFE)
  } > FLASH
} INSERT AFTER .vector_table;

/* Constants without a name go last. Sorting puts the texts, which need no alignment, at the end. */
SECTIONS
{
  .unnamed : ALIGN(8)
  {
    *(SORT_BY_ALIGNMENT(.rodata..Lanon.*))
    . = ALIGN(4);
  } > FLASH
} INSERT AFTER .gnu.sgstubs;
ASSERT(ADDR(.unnamed) <= 0x40000, "code, glyphs and statics must fit flash block 0");

/* Start-up leaves this alone, so it may hold only `MaybeUninit`s. */
SECTIONS
{
  .lower_bank (NOLOAD) : ALIGN(8)
  {
    *(.lower_bank)
  } > LOWER
} INSERT AFTER .rodata;
