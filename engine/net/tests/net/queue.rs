use nightjar_net::predict::{InputQueue, MAX_CREDIT};

/// A player whose inputs are the ticks at which they arrived. A neutral step is `None`.
#[derive(Default)]
struct Feed {
    queue: InputQueue<Option<u32>>,
    sequence: u16,
    tick: u32,
    steps: u32,
    neutral_steps: u32,
    longest_wait: u32,
}

impl Feed {
    fn tick(&mut self, arriving: u32) {
        for _ in 0..arriving {
            self.queue.push(self.sequence, Some(self.tick)).unwrap();
            self.sequence = self.sequence.wrapping_add(1);
        }
        self.queue.tick(
            |_| None,
            |input| {
                self.steps += 1;
                match input {
                    Some(arrived) => {
                        self.longest_wait = self.longest_wait.max(self.tick - arrived + 1)
                    }
                    None => self.neutral_steps += 1,
                }
            },
        );
        self.tick += 1;
    }
}

#[test]
fn late_inputs_are_waited_for_and_caught_up_with_no_stall() {
    let mut feed = Feed::default();
    feed.tick(1);
    (0..14).for_each(|_| feed.tick(0));
    assert_eq!(feed.steps, 1);
    feed.tick(15);
    assert_eq!((feed.steps, feed.queue.stalls(), feed.queue.acknowledged()), (16, 0, Some(15)));
}

#[test]
fn neutral_steps_begin_after_fifteen_silent_ticks_counted_from_the_first_input() {
    let mut feed = Feed::default();
    (0..100).for_each(|_| feed.tick(0));
    assert_eq!((feed.steps, feed.queue.acknowledged()), (0, None));
    feed.tick(1);
    (0..15).for_each(|_| feed.tick(0));
    assert_eq!((feed.neutral_steps, feed.queue.stalls()), (0, 0));
    feed.tick(0);
    assert_eq!((feed.neutral_steps, feed.queue.stalls()), (1, 1));
}

#[test]
fn a_clock_at_double_speed_gains_at_most_fifteen_steps_and_its_queue_stays_short() {
    let mut feed = Feed::default();
    for _ in 0..3000 {
        feed.tick(2);
        assert!(feed.steps <= feed.tick + MAX_CREDIT && feed.queue.waiting() <= 2);
    }
    assert!(feed.steps >= feed.tick);
}

#[test]
fn a_second_after_a_five_second_outage_an_input_waits_at_most_three_ticks() {
    let mut feed = Feed::default();
    (0..30).for_each(|_| feed.tick(1));
    (0..150).for_each(|_| feed.tick(0));
    feed.tick(151);
    assert_eq!(feed.queue.acknowledged(), Some(180), "the dropped inputs are acknowledged");
    (0..30).for_each(|_| feed.tick(1));
    feed.longest_wait = 0;
    (0..300).for_each(|_| feed.tick(1));
    assert!(feed.longest_wait <= 3 && feed.steps <= feed.tick + MAX_CREDIT);
}

#[test]
fn for_an_hour_with_a_clock_a_thousandth_off_an_input_waits_at_most_three_ticks() {
    for odd_one in [0, 2] {
        let mut feed = Feed::default();
        (1..=108_000).for_each(|tick| feed.tick(if tick % 1000 == 0 { odd_one } else { 1 }));
        assert!(feed.longest_wait <= 3, "waited {}", feed.longest_wait);
        assert_eq!(feed.neutral_steps, 0);
    }
}

#[test]
fn sequence_numbers_wrap_but_may_not_skip() {
    let mut feed = Feed { sequence: u16::MAX - 1, ..Feed::default() };
    (0..4).for_each(|_| feed.tick(1));
    assert_eq!((feed.steps, feed.queue.acknowledged()), (4, Some(1)));
    assert!(feed.queue.push(3, None).is_err());
}
