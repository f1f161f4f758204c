# Each exception hands its message up to java.lang.Exception.
game: jackaroo
needs: a player can be built
scenarios:
  - name: the selection exceptions keep their message
    hint: Call super(message), in the abstract exceptions too.
    steps:
      - do: new player
      - do: exception_message invalid_card Sorry
        returns: Sorry
      - do: exception_message invalid_marble Sorry
        returns: Sorry
      - do: exception_message split_out_of_range Sorry
        returns: Sorry

  - name: the action exceptions keep their message
    hint: Call super(message), in the abstract exceptions too.
    steps:
      - do: new player
      - do: exception_message illegal_movement Sorry
        returns: Sorry
      - do: exception_message illegal_swap Sorry
        returns: Sorry
      - do: exception_message illegal_destroy Sorry
        returns: Sorry
      - do: exception_message cannot_field Sorry
        returns: Sorry
      - do: exception_message cannot_discard Sorry
        returns: Sorry
