/* The bootloader owns flash below 0xC000. The image stays in block 0, so that it can run while
   the saves in block 1 are written. No access may straddle 0x20000000, so the stack has the lower
   half of RAM and the statics the upper. */
MEMORY
{
  FLASH : ORIGIN = 0x0000C000, LENGTH = 0x34000
  RAM   : ORIGIN = 0x20000000, LENGTH = 64K
}

_stack_start = 0x20000000;
_stack_end = 0x1FFF0000;
_stext = 0xC410;

/* The chip reads its flash configuration at 0x400 only. The vendor's images carry this copy. */
SECTIONS
{
  .flash_config 0xC400 :
  {
    LONG(0xFFFFFFFF) LONG(0xFFFFFFFF) LONG(0xFFFFFFFF) LONG(0xFFFFFFFE)
  } > FLASH
} INSERT AFTER .vector_table;
