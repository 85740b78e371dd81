//! What the MSVC target expects of Microsoft's start-up library and MinGW's lacks.

#![no_std]

core::arch::global_asm!(
    r#"
    // Touches each page of a new stack frame of rax bytes, so that the stack grows.
    .globl __chkstk, ___chkstk_ms
    __chkstk:
    ___chkstk_ms:
        push rcx
        push rax
        lea rcx, [rsp + 24]
    2:  cmp rax, 4096
        jb 3f
        sub rcx, 4096
        test [rcx], rcx
        sub rax, 4096
        jmp 2b
    3:  sub rcx, rax
        test [rcx], rcx
        pop rax
        pop rcx
        ret

    // Floating point and unwinding refer to these, and never read them.
    .data
    .globl _fltused, "??_7type_info@@6B@"
    _fltused:
    "??_7type_info@@6B@":
        .quad 0
    "#
);
