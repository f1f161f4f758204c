# frozen_string_literal: true

# Makes `sleep` ask referee first, while the program has only one thread.
# linux/sleeps.rs describes the question.
module RefereePauses
  QUESTION = 0xFEE00 << 32

  def self.over?(seconds)
    return false unless seconds.is_a?(Numeric) && seconds.between?(0.001, 3600) && Thread.list.one?

    File.open('/dev/null') { |null| null.pread(1, QUESTION + (seconds * 1000).to_i) }
    true
  rescue StandardError
    false
  end

  real = Kernel.method(:sleep)
  was_verbose = $VERBOSE
  $VERBOSE = nil
  Kernel.module_eval do
    define_method(:sleep) { |*args| RefereePauses.over?(args[0]) ? args[0].round : real.call(*args) }
    module_function :sleep
  end
  $VERBOSE = was_verbose
end
