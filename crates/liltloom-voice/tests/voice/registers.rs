use liltloom_text::Register;
use liltloom_text::script::writing_of;
use liltloom_voice::register_of;

#[test]
fn manner_decides_and_topic_does_not() {
    let essay = "河水退去以后，岸边留下一层细沙，孩子们便在上面写字。".repeat(4);
    for (text, expected) in [
        ("这个数据库又挂了哈哈哈", Register::Social),
        ("haha ok see u there", Register::Social),
        ("王经理您好，附件是本季度的报价，烦请查收。", Register::Professional),
        (
            "Dear Ann, please find the revised quote attached. Kind regards, Bo",
            Register::Professional,
        ),
        ("把 retry_count 传给 fetchUser 就行", Register::Technical),
        (&essay, Register::Longform),
        ("明天讨论数据库的事", Register::Default),
        ("The client meeting moved to Friday.", Register::Default),
    ] {
        assert_eq!(register_of(text, writing_of(text).unwrap(), false), expected, "{text}");
    }
}
